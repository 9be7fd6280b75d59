"""The same promises on every server that can run here. Only dunst is in the main suite."""

import os
import signal
import subprocess
import time
from contextlib import ExitStack

import pytest

from omadigest.adapters.bus.connection import BUS
from omadigest.adapters.bus.names import NOTIFICATIONS
from omadigest.panel.instance import PANEL
from tests.support.bus import eventually, stop, wait_for
from tests.support.daemon import omadigest_json, running_daemon, state_bytes
from tests.support.desktops import (
    RealCinnamon,
    RealDunst,
    RealGnome,
    RealLxqt,
    RealMako,
    RealMate,
    RealPlasma,
    RealSwaync,
    RealXfce,
    broker_bus,
)
from tests.support.popups import NOTIFY, notify, overheard, send
from tests.support.servers import dunst_server, notify_send

SLOW = (RealMako, RealSwaync, RealXfce, RealGnome, RealPlasma, RealCinnamon, RealMate, RealLxqt)


@pytest.fixture(params=[RealDunst, *(pytest.param(kind, marks=pytest.mark.desktops) for kind in SLOW)])
def desktop(request, bus, display):
    with ExitStack() as stack:
        yield request.param(bus, display, stack)


@pytest.fixture
def ours(bus, home):
    with overheard(bus, home) as sent:
        yield sent


def clear(desktop):
    desktop.clear()
    wait_for(lambda: not desktop.showing())


def settled(desktop):
    time.sleep(desktop.drawing_time)
    return desktop.showing()


def seconds_until(condition, start):
    wait_for(condition)
    return round(time.monotonic() - start, 2)


def test_focus_holds_chatter_and_lets_through_what_cannot_wait(desktop, daemon, bus, ours, record_property):
    assert omadigest_json("mode", "focus", "--yes")["mode"] == "focus"
    for number in range(20):
        send(bus, "Slack", f"[acme] from Person {number}", "can you look at my draft?", "default", "Open")
    daemon.wait_for_received(20)
    assert settled(desktop) == 0

    start = time.monotonic()
    notify_send(bus, "batsignal", "Battery critically low", "3% left", "--urgency=critical")
    record_property("warning_seconds", seconds_until(desktop.showing, start))
    assert settled(desktop) == 1
    assert len(ours()) == (0 if desktop.shows_critical else 1)
    clear(desktop)

    notify_send(bus, "Thunderbird", "Acme sign-in", "Your verification code is 482913")
    wait_for(desktop.showing)
    wait_for(lambda: any("482913" in popup for popup in ours()))
    clear(desktop)

    before = len(ours())
    daemon.call("SetMode", mode="observe")
    wait_for(desktop.showing)
    assert settled(desktop) == 1
    assert len(ours()) == before + 1
    assert [digest["trigger"] for digest in daemon.call("Digests")["digests"]] == ["return"]
    assert daemon.call("Status")["received"] == len(daemon.call("Items")["items"]) == 22
    assert b"482913" not in state_bytes()


def test_ending_focus_replays_nothing(desktop, daemon, bus):
    daemon.call("SetMode", mode="focus", consent=True)
    for number in range(10):
        send(bus, "Slack", f"[acme] from Person {number}", "hello")
        send(bus, "Slack", f"[acme] from Person {number}", "hi", "default", "Open")
    daemon.wait_for_received(20)
    assert settled(desktop) == 0
    daemon.stop()
    assert settled(desktop) == 0
    notify_send(bus, "Slack", "[acme] from Mira", "back?")
    wait_for(desktop.showing)


def test_popups_come_back_after_a_kill_and_the_mode_resumes(desktop, daemon, bus, home, record_property):
    daemon.call("SetMode", mode="batch", consent=True)
    (note,) = home.glob("state/omadigest/quiet/holding-*")
    start = time.monotonic()
    daemon.kill()
    record_property("restored_seconds", seconds_until(lambda: not note.exists(), start))
    wait_for(desktop.showing)  # The watchdog says what happened.
    clear(desktop)
    notify_send(bus, "Slack", "[acme] from Mira", "hello")
    wait_for(desktop.showing)
    clear(desktop)

    daemon.start()
    assert daemon.call("Status")["holding"]
    notify_send(bus, "Slack", "[acme] from Mira", "again")
    assert settled(desktop) == 0


@pytest.mark.desktops
def test_observe_brings_popups_back_while_the_daemon_hangs(desktop, daemon, bus):
    daemon.call("SetMode", mode="focus", consent=True)
    daemon.process.send_signal(signal.SIGSTOP)
    try:
        assert omadigest_json("mode", "observe")["mode"] == "observe"
        assert settled(desktop) == 0
        notify_send(bus, "Slack", "[acme] from Mira", "hello")
        wait_for(desktop.showing)
    finally:
        daemon.process.send_signal(signal.SIGCONT)
    wait_for(lambda: not daemon.call("Status")["holding"])
    assert (daemon.call("Status")["mode"], daemon.call("Desktop")["user_dnd"]) == ("observe", False)


def test_the_users_own_do_not_disturb_is_never_ended_and_ends_in_a_digest(desktop, daemon, bus, ours):
    desktop.set_dnd(True)
    wait_for(lambda: daemon.call("Status")["user_dnd"])
    daemon.call("SetMode", mode="focus", consent=True)
    notify_send(bus, "Thunderbird", "Acme sign-in", "Your verification code is 482913")
    daemon.wait_for_received(1)
    daemon.call("SetMode", mode="observe")
    notify_send(bus, "Slack", "[acme] from Mira", "can you review the plan?")
    daemon.wait_for_received(2)
    assert daemon.call("Desktop")["user_dnd"]
    assert ours() == []

    desktop.set_dnd(False)
    assert "Mira" in wait_for(ours)[0]


@pytest.mark.parametrize(
    "desktop", [RealDunst, pytest.param(RealMako, marks=pytest.mark.desktops)], indirect=True
)
def test_what_the_server_can_tell_is_live_shows_as_itself_and_stays_in_sight(desktop, daemon, bus, ours):
    daemon.call("SetMode", mode="focus", consent=True)
    for live in (
        ("Clocks", "Alarm", "Wake up", "--category=alarm.ringing"),
        ("", "Time is up!", "", "--hint=string:desktop-entry:org.gnome.clocks"),
        ("blueman", "Bluetooth Authentication", "Authorization request"),
    ):
        notify_send(bus, *live)
        wait_for(desktop.showing)
        clear(desktop)
    notify_send(bus, "Calls", "Mira", "Incoming call", "--category=call.incoming")
    for number in range(10):
        send(bus, "Slack", f"[acme] from Person {number}", "hi", "default", "Open")
    daemon.wait_for_received(14)
    assert (settled(desktop), ours()) == (1, [])


async def test_an_alerts_action_opens_the_panel(dunst, bus, home, display, connection, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    with running_daemon(bus, home) as daemon:
        daemon.call("SetMode", mode="focus", consent=True)
        notify_send(bus, "backup", "Backup failed", "The disk is full", "--urgency=critical")
        wait_for(dunst.displayed)
        dunst.ctl("action")
        bus.wait_for_name(PANEL, 60)
        (panel,) = await connection.call(BUS, "GetConnectionUnixProcessID", "s", PANEL)
        try:
            window = [
                "xdotool",
                "search",
                "--all",
                "--onlyvisible",
                "--pid",
                str(panel),
                "--name",
                "OmaDigest",
            ]
            wait_for(lambda: subprocess.run(window, capture_output=True).stdout, 60)
            (entry,) = daemon.call("Open")["entries"]
            assert entry["id"] in bus.run("cat", f"/proc/{panel}/cmdline")
        finally:
            os.kill(panel, signal.SIGTERM)


def test_a_server_is_only_started_when_the_user_asks_for_a_mode(bus, home, display):
    bus.offer(home / "run", NOTIFICATIONS.name, f"/usr/bin/env DISPLAY={display} dunst")
    with running_daemon(bus, home) as daemon:
        assert daemon.call("Desktop")["server"] is None
        assert not bus.has_owner(NOTIFICATIONS.name)
        assert daemon.call("SetMode", mode="focus")["needs_consent"]


@pytest.mark.desktops
@pytest.mark.parametrize("desktop", [RealMako], indirect=True)
async def test_a_copys_button_presses_the_originals_on_mako(desktop, daemon, connection):
    daemon.call("SetMode", mode="focus", consent=True)
    pressed = []
    connection.subscribe(NOTIFICATIONS, "ActionInvoked", lambda *action: pressed.append(action))
    actions = ["confirm", "Confirm", "deny", "Deny"]
    original = await notify(connection, "Packet", "Pixel", "Pairing request", actions=actions)
    wait_for(desktop.showing)
    desktop.control("InvokeAction", "us", str(original + 1), "confirm")
    await eventually(lambda: (original, "confirm") in pressed)


@pytest.mark.desktops
@pytest.mark.parametrize("desktop", [RealXfce], indirect=True)
def test_the_hold_outlasts_xfces_idle_exit(desktop, daemon, bus, home, display):
    bus.offer(home / "run", NOTIFICATIONS.name, f"/usr/bin/env DISPLAY={display} {desktop.program}")
    daemon.call("SetMode", mode="focus")
    stop(desktop.server)
    assert daemon.call("Desktop")["holding"]
    send(bus, "Slack", "[acme] from Mira", "hello")
    assert (settled(desktop), daemon.call("Desktop")["holding"]) == (0, True)


@pytest.mark.desktops
@pytest.mark.parametrize(
    "desktop", [RealSwaync, RealXfce, RealMako, RealPlasma, RealCinnamon, RealMate, RealLxqt], indirect=True
)
def test_sweep_clears_a_promotion(desktop, daemon, bus):
    daemon.call("SetSetting", key="quiet.clear_distractions", value=True)
    assert daemon.call("Sweep") == {"cleared": 0}
    send(bus, "Shop", "Flash sale", "50% off everything, today only. Shop now!", "no", "No thanks")
    wait_for(desktop.showing)
    assert daemon.call("Sweep") == {"cleared": 1}
    wait_for(lambda: not desktop.showing())


@pytest.mark.desktops
@pytest.mark.parametrize(
    "desktop", [RealSwaync, RealXfce, RealGnome, RealCinnamon, RealMate, RealLxqt], indirect=True
)
def test_turning_the_desktops_switch_off_ends_the_mode(desktop, daemon):
    daemon.call("SetMode", mode="focus")
    desktop.set_dnd(False)
    wait_for(lambda: daemon.call("Status")["mode"] == "observe")


def send_sticky(bus, urgency_type, site, summary, text):
    """As Chromium sends `requireInteraction`. Its urgency was a uint32, and is a byte in version 156."""
    body = f'<a href="https://{site}/">{site}</a>\n\n{text}'
    actions = ["4", "default", "Activate", "settings", "Settings"]
    hints = ["2", "desktop-entry", "s", "chromium", "urgency", urgency_type, "2"]
    popup = ["Chromium", "0", "", summary, body, *actions, *hints, "0"]
    bus.run("busctl", "--user", "call", *NOTIFICATIONS, "Notify", NOTIFY, *popup)


@pytest.mark.desktops
@pytest.mark.parametrize("desktop", [RealSwaync, RealXfce], indirect=True)
@pytest.mark.parametrize(("urgency_type", "copies"), [("y", 0), ("u", 1)])
def test_a_sites_sticky_popup_is_held_unless_it_is_a_call(desktop, daemon, bus, ours, urgency_type, copies):
    daemon.call("SetMode", mode="focus")
    send_sticky(bus, urgency_type, "shop.example", "Flash sale", "50% off everything, today only")
    daemon.wait_for_received(1)
    wait_for(lambda: not settled(desktop))
    send_sticky(bus, urgency_type, "teams.microsoft.com", "Incoming call", "Mira is calling you")
    wait_for(desktop.showing)
    assert (settled(desktop), len(ours())) == (1, copies)


@pytest.mark.desktops
@pytest.mark.parametrize("desktop", [RealCinnamon, RealMate, RealLxqt], indirect=True)
def test_popups_are_held_again_after_the_switch_was_lifted_for_ours(desktop, daemon, bus):
    daemon.call("SetMode", mode="focus")
    notify_send(bus, "Thunderbird", "Acme sign-in", "Your verification code is 482913")
    wait_for(desktop.showing)
    assert daemon.call("Desktop")["holding"]
    assert settled(desktop) == 1
    clear(desktop)
    send(bus, "Slack", "[acme] from Mira", "hello")
    assert (settled(desktop), daemon.call("Status")["mode"]) == (0, "focus")


@pytest.mark.desktops
@pytest.mark.parametrize("desktop", [RealGnome], indirect=True)
def test_each_route_on_gnome_gives_one_item(desktop, daemon, bus):
    notify_send(bus, "Slack", "[acme] from Mira", "got a minute?")
    gtk = ["org.gtk.Notifications", "/org/gtk/Notifications", "org.gtk.Notifications", "AddNotification"]
    fields = ["2", "title", "s", "Update ready", "body", "s", "Restart to finish"]
    bus.run("busctl", "--user", "--expect-reply=no", "call", *gtk, "ssa{sv}", "org.gnome.Shell", "u", *fields)
    notify_send(bus, "backup", "Backup finished")
    wait_for(lambda: daemon.call("Items", app="backup")["items"])
    assert [item["repeats"] for item in daemon.call("Items")["items"]] == [1, 1, 1]


@pytest.mark.desktops
def test_one_notification_is_one_item_on_dbus_broker(home, display, monkeypatch):
    with broker_bus(home / "run") as bus:
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", bus.address)
        with dunst_server(bus, display) as dunst, running_daemon(bus, home) as daemon:
            for number in range(3):
                notify_send(bus, "Slack", "[acme] from Mira", f"message {number}")
            daemon.wait_for_received(3)
            assert [item["repeats"] for item in daemon.call("Items")["items"]] == [1, 1, 1]
            assert dunst.displayed() == 3
