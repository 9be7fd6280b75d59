"""The real daemon beside real dunst, fed by real notify-send."""

import pytest

from omadigest.adapters import paths
from tests.support.bus import private_bus, wait_for
from tests.support.daemon import omadigest, omadigest_json, running_daemon, state_bytes, write_config
from tests.support.servers import notify_send
from tests.support.world import entries_of

PULL_REQUEST = (
    ("Slack", "[acme] from Mira", "could you review https://github.com/acme/api/pull/12 today?"),
    (
        "Thunderbird",
        "sam@example.com received 1 new message",
        "[acme/api] Paginate (PR #12) from Pia Lundrey",
    ),
    ("gitbell", "New commits", "2 commits pushed to acme/api#12"),
)
PRIVATE = (
    ("Signal", "Teodora", "the clinic results came back"),
    ("KeePassXC", "Entry requested", "vaultentry was asked for"),
    ("bankapp", "Sign in", "Your login code is 482913"),
)


def send(daemon, notifications):
    for notification in notifications:
        notify_send(daemon.bus, *notification, "--expire-time=0")


def test_three_apps_one_entry_and_nothing_private_on_disk(dunst, daemon):
    send(daemon, (*PRIVATE, *PULL_REQUEST))
    daemon.wait_for_received(5)
    digest = omadigest_json("digest")

    [entry] = entries_of(digest)
    items = {item["id"]: item for item in omadigest_json("items")["items"]}
    assert sorted(items[source]["app"] for source in entry["sources"]) == ["gitbell", "slack", "thunderbird"]
    assert (entry["headline"], entry["needs_you"]) == ("Mira: could you review acme/api#12 today?", True)
    assert {row["app"]: row["count"] for row in digest["rest"]} == {"signal": 1, "bankapp": 1}

    stored = state_bytes().lower()
    assert b"paginate" in stored
    assert not [
        word for word in (b"teodora", b"clinic", b"keepass", b"vaultentry", b"482913") if word in stored
    ]
    assert dunst.displayed() + int(dunst.ctl("count", "waiting")) == 6
    assert daemon.log == ""
    folder = paths.state_folder()
    assert {path.stat().st_mode & 0o077 for path in (folder, *folder.rglob("*"))} == {0}


def test_pending_items_and_digests_survive_a_restart(dunst, daemon):
    send(daemon, PULL_REQUEST)
    daemon.wait_for_received(3)
    digest = daemon.call("Digest")
    send(daemon, [("Slack", "[acme] from Bo", "can you send the deck?")])
    daemon.wait_for_received(4)
    assert daemon.stop() == 0
    daemon.restart()
    assert [each["sections"] for each in omadigest_json("digests")["digests"]] == [digest["sections"]]
    status = omadigest_json("status")
    assert [status[name] for name in ("listening", "received", "pending", "needs_you")] == [True, 0, 1, 2]


def test_editing_the_privacy_file_erases_at_once(dunst, daemon):
    send(daemon, PULL_REQUEST)
    daemon.wait_for_received(3)
    daemon.call("Digest")
    write_config("privacy.toml", '[apps]\nSlack = "ignore"\n')
    wait_for(lambda: b"Mira" not in state_bytes())
    assert {item["app"] for item in daemon.call("Items")["items"]} == {"gitbell", "thunderbird"}


def test_the_real_clock_wakes_a_snooze(dunst, daemon):
    send(daemon, [("notify-send", "backup.service failed", "")])
    daemon.wait_for_received(1)
    dunst.ctl("close-all")
    daemon.call("Snooze", id=daemon.call("Open")["entries"][0]["id"], minutes=0.02)
    wait_for(lambda: dunst.displayed() == 1)
    assert daemon.call("Status")["needs_you"] == 1


def one_message(result, words):
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert words in line


def test_a_second_daemon_says_so(daemon, home, monkeypatch):
    one_message(omadigest("daemon"), "already running")
    monkeypatch.setenv("XDG_STATE_HOME", str(home / "elsewhere"))
    one_message(omadigest("daemon"), "already running")
    assert daemon.call("Status")["listening"]


@pytest.mark.parametrize("command", [("daemon",), ("status",), ()])
def test_a_missing_bus_is_one_clear_message(command):
    one_message(omadigest(*command), "session bus")


def test_a_refused_monitor_is_one_clear_message(home, monkeypatch):
    with private_bus(home / "run", '<deny send_interface="org.freedesktop.DBus.Monitoring"/>') as bus:
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", bus.address)
        one_message(omadigest("daemon"), "refused to let OmaDigest listen")


def test_a_broken_config_file_is_one_clear_message(bus, home):
    path = write_config("settings.toml", 'names = ["sam"]\nschedule = [09:00]\n')
    with running_daemon(bus, home) as daemon:
        [line] = daemon.log.splitlines()
        assert (str(path) in line, "line 2" in line) == (True, True)
        assert daemon.call("Status")["problems"] == [line]
