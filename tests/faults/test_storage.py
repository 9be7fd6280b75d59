"""A state folder that is full, read-only, damaged or too new."""

import os
import resource
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from omadigest.adapters import paths
from omadigest.adapters.store.database import FILE_NAME
from tests.support import traffic
from tests.support.background import send
from tests.support.bus import wait_for
from tests.support.daemon import COMMAND, omadigest, state_bytes
from tests.support.popups import overheard
from tests.support.servers import notify_send

# Root would otherwise write to anything.
AS_A_USER = ("setpriv", "--bounding-set=-dac_override", "--inh-caps=-all") if os.geteuid() == 0 else ()
ROOM_FOR_THE_LOG = 2_048


@pytest.fixture(autouse=True)
def _no_coverage_in_children(monkeypatch):
    """On a full disk they could not write it, and would say so."""
    monkeypatch.delenv("COVERAGE_PROCESS_CONFIG", raising=False)


def limit_files(daemon, size):
    """To SQLite this is a full disk: no write past the size succeeds."""
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def refusal(*wrapper):
    """The one line with which the daemon declines to start."""
    done = subprocess.run([*wrapper, *COMMAND, "daemon"], capture_output=True, text=True, timeout=60)
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    return line


@pytest.fixture
def used(daemon):
    """The state folder of a stopped daemon that has one item."""
    daemon.call("Push", title="Backup failed")
    daemon.stop()
    return paths.state_folder()


def test_a_full_disk_is_reported_sends_no_alert_and_loses_nothing(server, daemon):
    limit_files(daemon, ROOM_FOR_THE_LOG)
    send(traffic.first(traffic.all_failures(), 5))
    [problem] = wait_for(lambda: daemon.call("Status")["problems"])
    assert "Cannot write" in problem
    assert "Cannot write" in daemon.call("Push", title="Database is down", urgency="critical")["unsaved"]
    daemon.wait_for_received(6)
    assert not server.shown

    limit_files(daemon, resource.RLIM_INFINITY)
    daemon.call("Welcomed")
    assert not daemon.call("Status")["problems"]
    daemon.kill()
    daemon.restart()
    assert daemon.call("Status")["pending"] == 6
    assert daemon.log.count("Cannot write") == 1


def test_on_a_full_disk_focus_says_why_it_ends_and_commands_say_what_they_did(dunst, daemon, bus, home):
    daemon.call("SetMode", mode="focus", consent=True)
    limit_files(daemon, ROOM_FOR_THE_LOG)
    with overheard(bus, home) as ours:
        notify_send(bus, "backup", "Backup failed")
        wait_for(lambda: any("ended focus mode" in said and "disk is full" in said for said in ours()))
    assert not daemon.call("Status")["holding"]

    refused = omadigest("mode", "focus")
    assert (refused.returncode, "disk is full" in refused.stderr) == (1, True)
    pushed, digest = omadigest("push", "Tests failed"), omadigest("digest")
    assert "Tests failed" in digest.stdout
    for done in (pushed, digest):
        assert (done.returncode, "not yet saved" in done.stderr) == (0, True)

    limit_files(daemon, resource.RLIM_INFINITY)
    assert "unsaved" not in daemon.call("SetMode", mode="focus")
    assert daemon.call("Status")["holding"]


def test_a_reader_that_blocks_a_wipe_delays_nothing_else(dunst, daemon, bus):
    daemon.call("SetMode", mode="focus", consent=True)
    notify_send(bus, "Slack", "[acme] in #zoo", "Mira: the zebra is here")
    wait_for(lambda: daemon.call("Status")["pending"])
    with closing(sqlite3.connect(paths.state_folder() / FILE_NAME, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM items").fetchone()
        forgot = omadigest("forget", "--app", "slack", "--yes")
        assert (forgot.returncode, "another program has it open" in forgot.stderr) == (1, True)
        assert "unsaved" not in daemon.call("Push", title="Disk dying", urgency="critical")
        wait_for(lambda: dunst.displayed() == 1)
        assert daemon.call("Status")["holding"]
        daemon.restart()
        assert any("not yet wiped" in problem for problem in daemon.call("Status")["problems"])
    assert daemon.stop() == 0
    assert b"zebra" not in state_bytes()


def test_a_state_folder_that_is_deleted_under_the_daemon_is_made_again(server, daemon):
    daemon.call("Push", title="Backup failed")
    shutil.rmtree(paths.state_folder())
    assert "was deleted" in daemon.call("Status")["problems"][0]
    daemon.call("Push", title="Tests failed")
    assert paths.state_folder().stat().st_mode & 0o777 == 0o700
    daemon.kill()
    daemon.restart()
    assert {item["title"] for item in daemon.call("Items")["items"]} == {"Backup failed", "Tests failed"}
    assert not daemon.call("Status")["problems"]


def test_a_database_put_in_place_of_the_open_one_is_left_alone(server, daemon):
    database = paths.state_folder() / FILE_NAME
    database.unlink()
    database.write_bytes(b"from a backup")
    assert "restart OmaDigest" in daemon.call("Push", title="Tests failed")["unsaved"]
    assert database.read_bytes() == b"from a backup"


def test_stopping_on_a_full_disk_does_not_claim_success(server, daemon):
    limit_files(daemon, ROOM_FOR_THE_LOG)
    send(traffic.first(traffic.all_failures(), 1))
    daemon.wait_for_received(1)
    assert daemon.stop() == 1
    assert "could not be saved" in daemon.log


def test_starting_on_a_full_disk_is_refused_and_harms_nothing(used, daemon):
    assert "disk has room" in refusal("prlimit", f"--fsize={ROOM_FOR_THE_LOG}")
    daemon.restart()
    status = daemon.call("Status")
    assert (status["pending"], status["problems"]) == (1, [])


@pytest.mark.parametrize("files_too", [False, True])
def test_a_read_only_folder_is_refused_untouched(used, files_too):
    before = state_bytes()
    for path in [used, *(used.iterdir() if files_too else ())]:
        path.chmod(path.stat().st_mode & 0o500)
    line = refusal(*AS_A_USER)
    assert str(used) in line
    assert "you can write" in line
    assert state_bytes() == before


def test_a_file_in_the_folders_place_is_refused(bus):
    paths.state_folder().write_text("notes")
    assert "Make it a folder" in refusal()


def test_a_newer_schema_is_refused_untouched(used):
    with closing(sqlite3.connect(used / FILE_NAME)) as database:
        database.execute("PRAGMA user_version = 999")
    before = state_bytes()
    assert "Upgrade OmaDigest" in refusal()
    assert state_bytes() == before


@pytest.mark.parametrize("rubbish", [b"\xff\xfe\0rubbish" * 999, b'["rubbish"]'], ids=["binary", "json"])
def test_with_every_file_damaged_it_starts_afresh_and_says_so(dunst, daemon, rubbish):
    daemon.call("SetPrivacy", app="slack", mode="count")
    daemon.call("SetMode", mode="focus", consent=True)
    files = [path for path in paths.state_folder().rglob("*") if path.is_file()]
    daemon.stop()
    for path in files:
        path.write_bytes(rubbish)
    daemon.restart()

    assert any("was damaged" in problem for problem in daemon.call("Status")["problems"])
    assert [path.read_bytes() for path in paths.state_folder().glob("damaged-*.db")] == [rubbish]
    daemon.call("SetMode", mode="focus", consent=True)
    send(traffic.first(traffic.all_failures(), 1))
    daemon.wait_for_received(1)
    assert daemon.call("Digest")["sections"]
