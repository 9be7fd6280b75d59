"""Raising an agent's window, on real window managers."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from omadigest.adapters.agents import terminals
from omadigest.adapters.agents.ancestry import lineage
from omadigest.api.errors import OutOfReachError
from omadigest.core.records.terminal import Terminal
from tests.support.bus import wait_for
from tests.support.desktops import RealMako, quietly

pytestmark = pytest.mark.desktops

# It stands for a terminal, and its child for the agent.
WINDOW = """
import subprocess
from PySide6.QtGui import QGuiApplication, QRasterWindow
application, window = QGuiApplication([]), QRasterWindow()
window.setTitle("shell")
window.resize(200, 200)
window.show()
print(subprocess.Popen(["cat"]).pid, flush=True)
application.exec()
"""


def output(*command):
    return subprocess.run(command, capture_output=True, text=True).stdout


def start_sway(bus, _display, stack, monkeypatch):
    screen = RealMako(bus, None, stack).screen
    monkeypatch.setenv("WAYLAND_DISPLAY", screen)
    monkeypatch.setenv("SWAYSOCK", str(next(Path(screen).parent.glob("sway-ipc*"))))

    def focused(node):
        return node.get("pid") if node["focused"] else next(filter(None, map(focused, node["nodes"])), None)

    return "wayland", lambda: focused(json.loads(output("swaymsg", "-t", "get_tree")))


def start_kwin(bus, display, stack, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    stack.enter_context(
        quietly("kwin_x11", env={**os.environ, "QT_QPA_PLATFORM": "xcb", "KWIN_COMPOSE": "N"})
    )
    wait_for(lambda: output("xdotool", "get_num_desktops"))
    return "xcb", lambda: int(output("xdotool", "getactivewindow", "getwindowpid") or 0)


@pytest.mark.parametrize("start", [start_sway, start_kwin])
async def test_the_window_above_the_agent_gets_the_focus(start, bus, display, monkeypatch):
    with ExitStack() as stack:
        platform, focused = start(bus, display, stack, monkeypatch)
        environment = {**os.environ, "QT_QPA_PLATFORM": platform, "PYTHONWARNINGS": "ignore"}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        agents = {}
        for _ in range(2):
            window = stack.enter_context(quietly(sys.executable, "-c", WINDOW, env=environment, **pipes))
            agents[window.pid] = int(window.stdout.readline())
            wait_for(lambda: focused() in agents and focused() == list(agents)[-1])
        for pid, agent in agents.items():
            await terminals.show(Terminal(processes=tuple(lineage(agent))))
            wait_for(lambda pid=pid: focused() == pid)
        with pytest.raises(OutOfReachError):
            await terminals.show(Terminal(processes=(os.getpid(),)))
