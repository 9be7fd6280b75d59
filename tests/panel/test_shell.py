"""The window, the tray and the process around the pages."""

import os
import signal
import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint, QRect

from omadigest.adapters.bus.connection import BUS, Connection
from omadigest.adapters.bus.names import DAEMON
from omadigest.adapters.bus.wire import Variant
from omadigest.panel.appearance import NAMESPACE, PORTAL
from omadigest.panel.instance import PANEL
from omadigest.panel.panel import beside
from tests.support.bus import running, wait_for
from tests.support.daemon import COMMAND, omadigest, running_daemon
from tests.support.panel import open_panel, until
from tests.support.popups import FakeService


@pytest.fixture
def child(bus, home, qapp):
    """The daemon as a process of its own, with the panel on it."""
    with running_daemon(bus, home) as daemon, open_panel() as panel:
        yield daemon, panel


def test_a_stopped_daemon_is_shown_and_can_be_started(child, bus):
    daemon, panel = child
    panel.open("behavior")
    panel.fill("Add a name", "half typ")
    daemon.stop()
    panel.wait_for_text("OmaDigest is not running")
    assert panel.panel.tray.look.icon == "warning"

    troubles = []
    panel.panel.host.startEnded.connect(troubles.append)
    panel.click("Start OmaDigest")
    panel.wait_until_gone("OmaDigest is not running")
    ask = ("dbus-send", "--session", "--print-reply", f"--dest={BUS.name}", "/")
    started = int(
        bus.run(*ask, f"{BUS.interface}.GetConnectionUnixProcessID", f"string:{DAEMON}").split()[-1]
    )
    try:
        assert panel.find("Add a name").property("text") == "half typ"
        # The window can see the daemon before the start has ended, which must not happen during teardown.
        assert until(lambda: troubles) == [""]
        panel.settle()
    finally:
        os.kill(started, signal.SIGTERM)
        wait_for(lambda: not bus.has_owner(DAEMON))


def test_the_window_works_on_while_the_daemon_hangs(child):
    daemon, panel = child
    daemon.process.send_signal(signal.SIGSTOP)
    try:
        panel.open("privacy")
        until(lambda: panel.named("Loading"))
    finally:
        daemon.process.send_signal(signal.SIGCONT)
    panel.wait_for_text("No apps seen yet")


def test_a_hidden_window_asks_nothing_and_catches_up(send, panel):
    calls = panel.singleton("Daemon")
    panel.panel.toggle()
    asked = calls.property("lastTicket")
    send("Slack", "[acme] from Mira", "can you send me the invoice?")
    until(lambda: panel.panel.tray.look.needs_you == 1)
    panel.settle()
    assert calls.property("lastTicket") == asked
    panel.panel.toggle()
    panel.wait_for_text("the invoice")


def test_the_tray_sets_a_mode_after_consent_and_makes_a_digest(dunst, panel):
    tray = panel.panel.tray
    actions = {action.text(): action for action in tray.menu.actions()}
    assert next(iter(actions)) == "Open"
    panel.panel.toggle()

    actions["Batch"].trigger()
    panel.click("Show the exact change")
    panel.wait_for_text("dunstrc")
    assert panel.window.isVisible()
    assert actions["Observe"].isChecked()
    panel.click("Allow")
    panel.wait_for_text("Batch is on")
    panel.click("Got it")
    until(actions["Batch"].isChecked)
    assert tray.look.icon == "moon"

    panel.choose("Mode", "Focus for 50 min")
    panel.wait_for_text("50 min left")
    assert actions["Focus"].text() == "Focus (50 min left)"
    panel.panel.toggle()
    short, hour, meeting, open_ended = tray.focus.actions()
    assert not meeting.isEnabled()
    for action, text in ((short, "Focus (25 min left)"), (hour, "Focus (1 h left)"), (open_ended, "Focus")):
        action.trigger()
        until(lambda text=text: actions["Focus"].text() == text)
    actions["Observe"].trigger()
    until(actions["Observe"].isChecked)
    assert not panel.window.isVisible()

    actions["Digest now"].trigger()
    panel.wait_for_text("Nothing new")


def test_an_entry_opens_its_installed_app(send, home, panel):
    mark = home / "opened"
    entry = home / "data/applications/com.slack.Slack.desktop"
    entry.parent.mkdir()
    entry.write_text(
        f'[Desktop Entry]\r\nType=Application\r\nName=Slack\r\nExec=touch "{mark}" %U\r\n'
        "[Desktop Action x]\r\nName=X"
    )
    send("Slack", "[acme] from Mira", "can you send me the invoice?")
    panel.panel.summon(False, panel.call("Open")["entries"][0]["id"])
    panel.click("Open Slack")
    until(mark.exists)
    assert not (home / "%U").exists()


class Portal(FakeService):
    names = (PORTAL.name,)

    def on_read_all(self, _namespaces):
        accent = Variant("(ddd)", [0.0, 0.4, 0.2])
        return "a{sa{sv}}", {NAMESPACE: {"color-scheme": Variant("u", 1), "accent-color": accent}}


def test_the_theme_follows_the_settings_portal(alone):
    async def switch_to_light():
        change = (NAMESPACE, "color-scheme", Variant("u", 2))
        portal.emit(PORTAL.path, PORTAL.interface, "SettingChanged", "ssv", *change)

    theme = alone.singleton("Theme")
    portal = alone.run(Portal().start())
    alone.run(alone.panel.appearance.follow(alone.run(Connection.open())))
    until(lambda: theme.property("dark"))
    alone.run(switch_to_light())
    until(lambda: not theme.property("dark"))
    assert theme.property("accent").name() == "#006633"


def test_the_window_opens_beside_the_tray_and_on_screen():
    screen, window = QRect(0, 0, 1280, 900), QRect(0, 0, 440, 680)
    assert beside(QRect(600, 0, 24, 24), window, screen) == QPoint(391, 31)
    assert screen.contains(window.translated(beside(QRect(1250, 876, 24, 24), window, screen)))


@pytest.fixture
def x11(display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")


def windows():
    search = ("xdotool", "search", "--onlyvisible", "--name", "^OmaDigest$")
    return subprocess.run(search, capture_output=True, text=True).stdout.split()


def close_by_keyboard(process):
    (window,) = wait_for(windows)
    # A window takes keys a moment after it shows.
    press = ("xdotool", "windowfocus", window, "key", "ctrl+w")
    wait_for(lambda: subprocess.run(press, capture_output=True) and process.poll() is not None)
    assert (process.returncode, process.stderr.read()) == (0, b"")


def test_without_a_tray_it_is_one_ordinary_window(daemon, bus, x11):
    with running(*COMMAND, "panel", stderr=subprocess.PIPE) as first:
        bus.wait_for_name(PANEL)
        wait_for(windows)
        assert omadigest("panel", "--toggle").returncode == 0
        wait_for(lambda: not windows())
        assert omadigest("panel").returncode == 0
        close_by_keyboard(first)


def test_the_demo_needs_no_bus_and_ends_cleanly_on_a_signal(x11):
    with running(*COMMAND, "demo", stderr=subprocess.PIPE) as demo:
        wait_for(windows)
        demo.terminate()
        assert (demo.wait(), demo.stderr.read()) == (0, b"")


def test_the_panel_process_loads_nothing_heavy():
    script = (
        "import sys, omadigest.app.entry, omadigest.app.start\n"
        "import omadigest.panel.application, omadigest.panel.window\n"
        "print(*{'pydantic', 'sqlite3', 'tomllib', 'platformdirs'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b""
