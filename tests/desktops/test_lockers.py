"""Lockers that announce nothing: no text of ours may be drawn under them."""

import os
import shutil
import subprocess
from contextlib import ExitStack, closing

import pytest

from omadigest.adapters.desktops.screen_lock import ScreenLock
from omadigest.core import limits
from tests.support.bus import eventually, running, wait_for
from tests.support.daemon import omadigest, omadigest_json
from tests.support.desktops import RealMako, quietly
from tests.support.popups import overheard
from tests.support.servers import dunst_server, notify_send, x_server


@pytest.fixture
async def lock(connection):
    with closing(ScreenLock(connection, lambda: None)) as started:
        await started.start()
        yield started


def stand_in(home, name, **environment):
    """A process of that name."""
    (home / name).symlink_to(shutil.which("sleep"))
    return running(home / name, "600", env={**os.environ, **environment})


@pytest.mark.parametrize("name", ["hyprlock", "swaylock", "i3lock", ".swaylock-wrapped"])
async def test_a_locker_is_found_and_its_end_is_noticed_unasked(lock, home, name):
    assert not lock.locked
    with stand_in(home, name) as locker:
        await lock.look()
        assert lock.locked
        locker.terminate()
        await eventually(lambda: not lock.locked)


async def test_a_locker_of_another_login_and_a_like_name_lock_nothing(lock, home):
    with stand_in(home, "swaylock", XDG_RUNTIME_DIR="/run/elsewhere"), stand_in(home, "swaylock-config"):
        await lock.look()
    assert not lock.locked


@pytest.mark.parametrize(("program", "question"), [("hyprctl", "locked"), ("omarchy-shell", "lock isLocked")])
async def test_a_shells_own_lock_is_asked_about_until_it_ends(lock, home, monkeypatch, program, question):
    (answer := home / "answer").write_text("true")
    (home / program).write_text(f'#!/bin/sh\n[ "$*" = "{question}" ] && cat {answer}\n')
    (home / program).chmod(0o700)
    monkeypatch.setenv("PATH", str(home), prepend=":")
    monkeypatch.setenv("HYPRLAND_INSTANCE_SIGNATURE", "one")
    monkeypatch.setattr(limits, "DND_RECHECK", 0)
    lock.heard()
    await eventually(lambda: lock.locked)
    answer.write_text("The shell is not running")
    await lock.look()
    assert lock.locked
    answer.write_text("false")
    await eventually(lambda: not lock.locked)


def assert_nothing_is_told(daemon, bus, home):
    with overheard(bus, home) as ours:
        notify_send(bus, "Thunderbird", "Acme sign-in", "Your verification code is 482913")
        notify_send(bus, "Slack", "[acme] from Mira", "can you review the plan?")
        notify_send(bus, "backup", "Backup failed", "The disk is full", "--urgency=critical")
        wait_for(lambda: len(ours()) == 2)
        daemon.call("SetMode", mode="observe")
        wait_for(lambda: len(ours()) == 3)
        assert [word for word in ("482913", "Mira", "Backup") if word in str(ours())] == []


def test_popups_have_no_text_under_a_locker_and_a_script_can_report_a_lock(dunst, daemon, bus, home):
    daemon.call("SetMode", mode="focus", consent=True)
    with stand_in(home, "hyprlock"):
        assert_nothing_is_told(daemon, bus, home)
    assert omadigest_json("screen", "locked") == {"locked": True}
    assert daemon.call("Desktop")["locked"]
    assert "counts as unlocked" in omadigest("screen", "unlocked").stdout


@pytest.mark.desktops
def test_popups_have_no_text_under_i3lock(bus, home, request):
    with x_server() as display, dunst_server(bus, display):
        daemon = request.getfixturevalue("daemon")
        daemon.call("SetMode", mode="focus", consent=True)
        environment = {**bus.env, "DISPLAY": display}
        with quietly("i3lock", "--nofork", env=environment):
            search = ["xdotool", "search", "--sync", "--name", "i3lock"]
            subprocess.run(search, env=environment, capture_output=True, check=True, timeout=30)
            assert_nothing_is_told(daemon, bus, home)
        wait_for(lambda: not daemon.call("Desktop")["locked"])


@pytest.mark.desktops
def test_popups_have_no_text_under_swaylock(daemon, bus, home):
    with ExitStack() as stack:
        sway = RealMako(bus, None, stack)
        daemon.call("SetMode", mode="focus", consent=True)
        locker = sway.launch("swaylock", WAYLAND_DISPLAY=sway.screen)
        wait_for(sway.showing)
        assert_nothing_is_told(daemon, bus, home)
        locker.terminate()
        wait_for(lambda: not daemon.call("Desktop")["locked"])
