"""The panel's own process on a real Wayland compositor."""

import json
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from omadigest.adapters.bus.names import APP_ID
from tests.support.bus import running, wait_for
from tests.support.daemon import COMMAND, omadigest, running_daemon
from tests.support.desktops import ClickableMako
from tests.support.servers import notify_send

pytestmark = pytest.mark.desktops


@pytest.fixture
def sway(bus, display, monkeypatch):
    with ExitStack() as stack:
        desktop = ClickableMako(bus, display, stack)
        monkeypatch.setenv("WAYLAND_DISPLAY", desktop.screen)
        monkeypatch.setenv("QT_QPA_PLATFORM", "wayland")
        yield desktop


def ask(sway, *words):
    socket = next(Path(sway.screen).parent.glob("sway-ipc.*"))
    return json.loads(subprocess.check_output(["swaymsg", "--raw", "--socket", socket, *words]))


def focused_workspace_of_the_panel(sway):
    """None while it is hidden, or has no focus."""
    workspaces = (each for output in ask(sway, "-t", "get_tree")["nodes"] for each in output["nodes"])
    for workspace in workspaces:
        if any(node.get("app_id") == APP_ID and node["focused"] for node in workspace["nodes"]):
            return workspace["name"]
    return None


def test_one_press_shows_hides_or_fetches_the_panel(sway, bus, home):
    with running_daemon(bus, home), running(*COMMAND, "panel", "--toggle"):
        wait_for(lambda: focused_workspace_of_the_panel(sway) == "1")
        omadigest("panel", "--toggle", check=True)
        wait_for(lambda: APP_ID not in json.dumps(ask(sway, "-t", "get_tree")))
        omadigest("panel", "--toggle", check=True)
        wait_for(lambda: focused_workspace_of_the_panel(sway) == "1")

        ask(sway, "workspace", "2")
        omadigest("panel", "--toggle", check=True)
        wait_for(lambda: focused_workspace_of_the_panel(sway) == "2")


def test_go_hands_the_app_an_activation_token(sway, bus, home):
    mark, script = home / "token", home / "slack"
    script.write_text(f'#!/bin/sh\nprintf "%s" "$XDG_ACTIVATION_TOKEN" >{mark}.new && mv {mark}.new {mark}\n')
    script.chmod(0o755)
    (home / "data/applications").mkdir(parents=True)
    (home / "data/applications/slack.desktop").write_text(
        f"[Desktop Entry]\nType=Application\nName=Slack\nExec={script}\n"
    )
    with running_daemon(bus, home) as daemon:
        daemon.call("Welcomed")
        notify_send(bus, "Slack", "[acme] from Mira", "can you send me the invoice?")
        daemon.wait_for_received(1)
        with running(*COMMAND, "panel") as panel:
            wait_for(lambda: focused_workspace_of_the_panel(sway))
            # A window takes keys a moment after it shows.
            wait_for(lambda: sway.xdotool("key", "Return", "sleep", "0.5") or mark.exists())
            assert len(mark.read_text()) >= 16
            assert panel.poll() is None
