"""Popups are held only while the daemon really keeps them."""

import asyncio
import json
import os
import shutil
import signal
from contextlib import contextmanager
from pathlib import Path

from omadigest.adapters import paths
from omadigest.api.errors import OmaDigestError
from omadigest.core import limits
from omadigest.core.broker.broker import Broker
from tests.support.bus import eventually, wait_for
from tests.support.daemon import omadigest, running_daemon, write_config
from tests.support.fake_servers import FakePlasma, FakeQuickshell
from tests.support.in_process import services
from tests.support.popups import FakeServer, notify, overheard
from tests.support.servers import notify_send


def popups_show(dunst):
    dunst.ctl("close-all")
    notify_send(dunst.bus, "syncer", "Copied a file")
    return dunst.displayed() > 0


def problems(daemon):
    return " ".join(daemon.call("Status")["problems"])


def watchdogs(daemon):
    children = Path(f"/proc/{daemon.process.pid}/task/{daemon.process.pid}/children").read_text().split()
    return [int(pid) for pid in children if b"watchdog" in Path(f"/proc/{pid}/cmdline").read_bytes()]


@contextmanager
def hung(daemon):
    daemon.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        daemon.process.send_signal(signal.SIGCONT)


def test_a_broken_privacy_file_holds_nothing_until_it_is_mended(dunst, bus, home):
    privacy = write_config("privacy.toml", "[apps]\nsignal = ignore\n")
    with running_daemon(bus, home) as daemon:
        refused = omadigest("mode", "focus", "--yes")
        assert (refused.returncode, "privacy.toml" in refused.stderr) == (1, True)
        assert popups_show(dunst)
        privacy.write_text('[apps]\nsignal = "ignore"\n')
        wait_for(lambda: not problems(daemon))
        daemon.call("SetMode", mode="batch", consent=True)

        daemon.stop()
        privacy.write_text("[apps]\nsignal = ignore\n")
        shutil.rmtree(paths.state_folder() / "last-good")
        daemon.restart()
        status = daemon.call("Status")
        assert (status["mode"], status["holding"], popups_show(dunst)) == ("batch", False, True)
        assert "will not hold popups" in " ".join(omadigest("mode").stdout.split())
        privacy.write_text("")
        wait_for(lambda: daemon.call("Status")["holding"])


def test_a_crash_frees_popups_and_is_reported_without_the_state_folder(dunst, daemon, bus, home):
    daemon.call("SetMode", mode="focus", consent=True)
    shutil.rmtree(paths.state_folder())
    with overheard(bus, home) as ours:
        daemon.kill()
        assert "OmaDigest stopped while" in wait_for(ours)[0]
    assert popups_show(dunst)
    daemon.restart()
    assert "hold was undone" in problems(daemon)
    daemon.call("SetMode", mode="observe")
    assert not problems(daemon)


def test_a_start_undoes_a_hold_that_outlived_the_watchdog_and_the_state_folder(dunst, daemon):
    daemon.call("SetMode", mode="focus", consent=True)
    [watchdog] = watchdogs(daemon)
    with hung(daemon):
        os.kill(watchdog, signal.SIGKILL)
        daemon.kill()
    shutil.rmtree(paths.state_folder())
    assert not popups_show(dunst)
    daemon.restart()
    assert popups_show(dunst)
    assert "hold was undone" in problems(daemon)


def test_our_dunst_rule_is_switched_off_even_without_any_note(dunst, daemon):
    daemon.call("SetMode", mode="focus", consent=True)
    daemon.call("SetMode", mode="observe")
    assert not watchdogs(daemon)
    for mend in (daemon.restart, lambda: daemon.call("SetMode", mode="observe")):
        dunst.ctl("rule", "omadigest-hold", "enable")
        assert not popups_show(dunst)
        mend()
        assert popups_show(dunst)


def test_a_hung_daemon_loses_its_hold_when_a_timed_focus_ends(dunst, daemon, bus, home):
    daemon.call("SetMode", mode="focus", consent=True)
    with overheard(bus, home) as ours:
        daemon.call("SetMode", mode="focus", minutes=0.05)
        with hung(daemon):
            assert "stopped responding" in wait_for(ours, limits.HEARTBEAT_LOST)[0]
            assert popups_show(dunst)
    wait_for(lambda: "hold was undone" in problems(daemon))


def test_observe_and_waybar_need_no_answer_from_the_daemon(dunst, daemon):
    daemon.call("SetMode", mode="focus", consent=True)
    with hung(daemon):
        bar = omadigest("status", "--waybar")
        assert (bar.returncode, json.loads(bar.stdout)["class"]) == (0, ["stopped", "problem"])
        assert omadigest("mode", "observe").returncode == 0
        assert popups_show(dunst)
        daemon.kill()
    daemon.restart()
    assert (daemon.call("Status")["mode"], popups_show(dunst)) == ("observe", True)


async def test_observe_ends_a_hung_daemons_inhibition_on_plasma(bus, home):
    plasma = await FakePlasma().start()
    starting = running_daemon(bus, home)
    daemon = await asyncio.to_thread(starting.__enter__)
    try:
        await asyncio.to_thread(daemon.call, "SetMode", mode="focus")
        with hung(daemon):
            assert plasma.quiet
            await asyncio.to_thread(omadigest, "mode", "observe")
            assert not plasma.quiet
    finally:
        await asyncio.to_thread(starting.__exit__, None, None, None)


async def test_a_hold_outlasts_its_heartbeats_but_not_a_hang_and_resumes_after_it(bus, home, monkeypatch):
    monkeypatch.setattr(limits, "HEARTBEAT", 0.1)
    monkeypatch.setattr(limits, "HEARTBEAT_LOST", 0.5)
    shell = await FakeQuickshell("omarchy-shell", home, monkeypatch).start()
    async with services() as call:
        await call("SetMode", mode="batch")
        await asyncio.sleep(4)
        assert (shell.quiet, (await call("Status"))["problems"]) == (True, [])
        wait_for(lambda: list(home.glob("state/omadigest/quiet/freed")))  # This blocks the daemon's loop.
        assert not shell.quiet
        await eventually(lambda: shell.quiet)
        assert (await call("Status"))["mode"] == "batch"


async def test_the_status_claims_no_hold_on_a_server_that_cannot_hold(bus):
    await FakeServer().start()
    async with services() as call:
        await call("SetMode", mode="focus")
        status = await call("Status")
        assert (status["activity"], status["holding"]) == ("listening", False)
        assert "cannot hold popups" in status["problems"][0]


async def test_a_notification_that_cannot_be_read_ends_the_mode(bus, connection, monkeypatch):
    def fail(*_):
        raise OmaDigestError("a fault")

    plasma = await FakePlasma().start()
    async with services() as call:
        await call("SetMode", mode="focus")
        monkeypatch.setattr(Broker, "receive", fail)
        await notify(connection, "backup", "Backup failed")
        await eventually(lambda: any("could not read" in sent.body for sent in plasma.shown))
        assert not plasma.quiet
