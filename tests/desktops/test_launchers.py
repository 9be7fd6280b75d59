"""The manual's lines for rofi, fuzzel and i3, on the real programs."""

import json
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.bus import wait_for
from tests.support.daemon import COMMAND
from tests.support.desktops import OnSway, quietly
from tests.support.manual import from_the_manual, launcher_line
from tests.support.servers import x_server

pytestmark = pytest.mark.desktops


class BareSway(OnSway):
    def __init__(self, bus, stack):
        self.bus, self.stack = bus, stack
        self.start_sway()


def xdotool(*arguments):
    return subprocess.run(["xdotool", *arguments], capture_output=True, text=True).stdout


def pick_in_rofi(line, _bus, stack, monkeypatch):
    monkeypatch.setenv("DISPLAY", stack.enter_context(x_server()))
    shell = stack.enter_context(quietly("sh", "-c", line))
    wait_for(lambda: xdotool("search", "--onlyvisible", "--class", "rofi"))
    xdotool("sleep", "1", "type", "--delay", "100", "deploy\r")
    return shell.wait(30)


def pick_in_fuzzel(line, bus, stack, monkeypatch):
    sway = BareSway(bus, stack)
    monkeypatch.setenv("WAYLAND_DISPLAY", sway.screen)
    # A seat without a keyboard gives no window the focus.
    stack.enter_context(quietly("wtype", "-s", "60000"))
    shell = stack.enter_context(quietly("sh", "-c", line))
    wait_for(sway.showing)
    subprocess.run(["wtype", "-s", "1000", "-d", "100", "deploy", "-k", "Return"], check=True)
    return shell.wait(30)


@pytest.mark.parametrize("command", ["go", "done"])
@pytest.mark.parametrize(("launcher", "pick"), [("rofi", pick_in_rofi), ("fuzzel", pick_in_fuzzel)])
def test_typing_in_a_launcher_reaches_that_entry(bus, home, monkeypatch, request, launcher, pick, command):
    opened = home / "opened"
    (home / "xdg-open").write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    (home / "xdg-open").chmod(0o700)
    monkeypatch.setenv("PATH", f"{home}:{Path(sys.executable).parent}", prepend=":")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    daemon = request.getfixturevalue("daemon")
    for name in ("Backup", "Deploy", "Import"):
        daemon.call("Push", app=name, title=f"{name} failed", body=f"https://example.com/{name}")
    with ExitStack() as stack:
        assert pick(launcher_line(launcher, command), bus, stack, monkeypatch) == 0
    if command == "go":
        wait_for(lambda: opened.exists() and opened.read_text() == "https://example.com/Deploy\n")
    else:
        assert sorted(entry["apps"][0] for entry in daemon.call("Open")["entries"]) == ["Backup", "Import"]


def test_on_i3_the_panel_floats_and_its_key_hides_it(daemon, bus, home, monkeypatch):
    def panels():
        tree = subprocess.run(["i3-msg", "-t", "get_tree"], capture_output=True).stdout
        waiting, found = [json.loads(tree or "{}")], []
        while waiting:
            node = waiting.pop()
            waiting += node.get("nodes", []) + node.get("floating_nodes", [])
            found += [node] if node.get("window") else []
        return found

    daemon.call("Welcomed")
    (home / "i3").write_text(f"# i3 config file (v4)\n{from_the_manual('i3')}")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    with x_server() as display:
        monkeypatch.setenv("DISPLAY", display)
        with quietly("i3", "-c", home / "i3"):
            wait_for(lambda: subprocess.run(["i3-msg", "nop"], capture_output=True).returncode == 0)
            with quietly(*COMMAND, "panel"):
                (window,) = wait_for(panels)
                assert (window["floating"], window["sticky"]) == ("user_on", True)
                xdotool("key", "super+n")
                wait_for(lambda: not panels())
