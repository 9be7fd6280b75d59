"""The panel with real tray hosts. The sway rules and the Waybar module are the ones in the manual."""

import json
import re
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from omadigest.adapters.bus.names import APP_ID
from omadigest.panel.instance import PANEL
from tests.support.bus import wait_for
from tests.support.daemon import COMMAND, omadigest
from tests.support.desktops import OnSway, RealPlasma, quietly
from tests.support.manual import from_the_manual

pytestmark = pytest.mark.desktops

WATCHER = ("org.kde.StatusNotifierWatcher", "/StatusNotifierWatcher", "org.kde.StatusNotifierWatcher")


def waybar_module():
    """As the manual says to write it for the version that is installed."""
    version = re.search(r"v(\d+)\.(\d+)", subprocess.check_output(["waybar", "--version"], text=True))
    module = from_the_manual("json")
    return module if (int(version[1]), int(version[2])) >= (0, 12) else module.replace("{text}", "{}")


def xdotool(*arguments):
    return subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True).stdout.split()


def geometry(window):
    pairs = (line.split("=") for line in xdotool("getwindowgeometry", "--shell", window))
    return {name.lower(): int(value) for name, value in pairs}


def test_a_click_on_the_icon_in_trayer_opens_the_window_beside_it(daemon, bus, display, monkeypatch):
    def visible(*search):
        # A window may be gone before it is measured.
        return list(filter(None, map(geometry, xdotool("search", "--onlyvisible", *search))))

    def panels():
        return [window for window in visible("--class", "omadigest") if window["width"] > 300]

    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    daemon.call("Welcomed")
    # The tray comes second, as a bar often does at login.
    with quietly(*COMMAND) as panel:
        bus.wait_for_name(PANEL)
        with quietly("trayer", "--edge", "bottom", "--align", "right", "--widthtype", "request"):
            wait_for(lambda: visible("--class", "omadigest"))
            assert panels() == []
            (tray,) = wait_for(lambda: [each for each in visible("--class", "trayer") if each["width"] > 20])
            click = ("mousemove", tray["x"] + tray["width"] // 2, tray["y"] + tray["height"] // 2, "click", 1)
            xdotool(*click)
            (window,) = wait_for(panels)
            assert 0 < tray["y"] - (window["y"] + window["height"]) < 40
            assert 0 < 1280 - (window["x"] + window["width"]) < 40

            xdotool("windowfocus", "--sync", window["window"], "key", "ctrl+w")
            wait_for(lambda: not panels())
            time.sleep(0.5)  # Any sooner, and Qt takes the two for a double click.
            xdotool(*click)
            wait_for(panels)
            assert panel.poll() is None


def test_on_plasma_the_window_opens_by_the_tray(daemon, bus, monkeypatch):
    def panels():
        found = filter(None, map(geometry, xdotool("search", "--onlyvisible", "--class", "omadigest")))
        return [window for window in found if window["width"] > 300]

    def icon():
        ask = ["busctl", "--user", "--json=short", "get-property", *WATCHER, "RegisteredStatusNotifierItems"]
        return json.loads(bus.run(*ask))["data"]

    daemon.call("Welcomed")
    with ExitStack() as stack:
        plasma = RealPlasma(bus, None, stack)
        monkeypatch.setenv("DISPLAY", plasma.display)
        monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
        plasma.launch(*COMMAND)
        wait_for(icon)
        bar = geometry(*plasma.windows_of_type("DOCK"))

        def stands_on_the_bar(window):
            return 0 <= bar["y"] - (window["y"] + window["height"]) < 40

        omadigest("panel", "--toggle", check=True)
        (window,) = wait_for(panels)
        assert stands_on_the_bar(window)
        assert 0 <= bar["width"] - (window["x"] + window["width"]) < 40
        omadigest("panel", "--toggle", check=True)
        wait_for(lambda: not panels())

        (item,) = icon()
        xdotool("mousemove", 400, bar["y"] + bar["height"] // 2)
        activate = ["/StatusNotifierItem", "org.kde.StatusNotifierItem", "Activate", "ii", "0", "0"]
        bus.run("busctl", "--user", "call", item.partition("/")[0], *activate)
        (window,) = wait_for(panels)
        assert stands_on_the_bar(window)
        assert abs(window["x"] + window["width"] // 2 - 400) < 20


class Sway(OnSway):
    def __init__(self, bus, stack):
        self.bus, self.stack = bus, stack
        self.start_sway(from_the_manual("sway"))

    def panels(self):
        socket = next(Path(self.screen).parent.glob("sway-ipc.*"))
        waiting, found = [json.loads(self.bus.run("swaymsg", "-s", socket, "-t", "get_tree"))], []
        while waiting:
            node = waiting.pop()
            waiting += node["nodes"] + node["floating_nodes"]
            found += [node] if node.get("app_id") == APP_ID else []
        return found


def test_waybar_shows_the_count_and_hosts_the_icon(daemon, bus, home, monkeypatch):
    def busctl(*arguments):
        done = subprocess.run(["busctl", "--user", "--json=short", *arguments], capture_output=True)
        return json.loads(done.stdout or "{}").get("data")

    def start_waybar(modules):
        config = home / f"{modules}.json".replace("/", "-")
        config.write_text(f'{{"height": 30, "modules-right": ["{modules}"], {waybar_module()}}}')
        return sway.launch("waybar", "--config", config, "--style", "/dev/null", NO_AT_BRIDGE="1")

    def look_after_the_next_failure(title):
        before = wait_for(lambda: (shot := sway.screenshot()) == sway.screenshot() != sway.blank and shot)
        omadigest("push", title, "--category", "failure", check=True)
        wait_for(lambda: sway.screenshot() != before)

    daemon.call("Welcomed")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    with ExitStack() as stack:
        sway = Sway(bus, stack)
        monkeypatch.setenv("WAYLAND_DISPLAY", sway.screen)
        monkeypatch.setenv("QT_QPA_PLATFORM", "wayland")
        bar = start_waybar("custom/omadigest")
        look_after_the_next_failure("Backup failed")
        bar.terminate()
        bar.wait()

        sway.launch(*COMMAND)
        bus.wait_for_name(PANEL)
        start_waybar("tray")
        (item,) = wait_for(lambda: busctl("get-property", *WATCHER, "RegisteredStatusNotifierItems"))
        icon = (item.partition("/")[0], "/StatusNotifierItem", "org.kde.StatusNotifierItem")
        wait_for(lambda: "1 thing needs you" in str(busctl("get-property", *icon, "ToolTip")))
        look_after_the_next_failure("Deploy failed")

        busctl("call", *icon, "Activate", "ii", "0", "0")
        (window,) = wait_for(sway.panels)
        assert window["type"] == "floating_con"
        busctl("call", *icon, "Activate", "ii", "0", "0")
        wait_for(lambda: not sway.panels())
