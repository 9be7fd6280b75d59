"""Clicks, expiry and Go, with real servers and a real sender."""

import subprocess
import time
from contextlib import ExitStack, contextmanager

import pytest

from omadigest.core import limits
from tests.support.bus import running, wait_for
from tests.support.daemon import omadigest_json
from tests.support.desktops import ClickableMako, ClickableSwaync, RealDunst, RealGnome, RealMako
from tests.support.popups import send
from tests.support.servers import notify_send

QUESTION = ("Telegram", "Mira Chen", "are you free on Friday?")
"""From an app whose withdrawals count, so that a close mistaken for one would show."""
SLOW = (ClickableMako, ClickableSwaync, RealGnome)


@pytest.fixture(params=[RealDunst, *(pytest.param(kind, marks=pytest.mark.desktops) for kind in SLOW)])
def desktop(request, bus, display):
    with ExitStack() as stack:
        yield request.param(bus, display, stack)


@contextmanager
def asking(bus):
    """libnotify, which prints the action that it is given."""
    app, *text = QUESTION
    command = ["notify-send", f"--app-name={app}", "--expire-time=0", "--action=default=Open", *text]
    with running(*command, env=bus.env, stdout=subprocess.PIPE, text=True) as sender:
        yield sender


def waiting(daemon):
    return [(entry["author"], entry["opened"]) for entry in daemon.call("Open")["entries"]]


def test_a_click_closes_a_quick_question_and_expiry_or_a_hold_does_not(desktop, daemon, bus):
    daemon.call("SetPrivacy", app="telegram", mode="local")
    with asking(bus) as sender:
        wait_for(lambda: desktop.showing() and waiting(daemon))
        time.sleep(desktop.drawing_time)
        desktop.click()
        wait_for(lambda: not waiting(daemon), 2)
        assert sender.communicate(timeout=10)[0] == "default\n"
    wait_for(lambda: not desktop.showing())

    notify_send(bus, "Telegram", "Jo Park", QUESTION[2], "--expire-time=1500")
    wait_for(desktop.showing)
    desktop.let_expire()
    daemon.call("SetMode", mode="focus", consent=True)
    send(bus, "Telegram", "Ana Ruiz", QUESTION[2], "default", "Open")
    daemon.wait_for_received(3)
    daemon.call("SetMode", mode="observe")
    time.sleep(2.5)  # A withdrawal would be believed by now.
    assert sorted(waiting(daemon)) == [("Ana Ruiz", False), ("Jo Park", False)]


@pytest.mark.parametrize("desktop", [RealMako], indirect=True)
@pytest.mark.desktops
def test_go_reaches_the_sender_of_a_held_popup_on_mako(desktop, daemon, bus):
    daemon.call("SetPrivacy", app="telegram", mode="local")
    daemon.call("SetMode", mode="focus", consent=True)
    with asking(bus) as sender:
        wait_for(lambda: waiting(daemon))
        time.sleep(limits.COPY_SHOWN + 3)  # Held chatter has gone by now.
        assert not desktop.showing()
        assert omadigest_json("go", "1")["via"] == "action"
        assert sender.communicate(timeout=10)[0] == "default\n"
    assert waiting(daemon) == []
