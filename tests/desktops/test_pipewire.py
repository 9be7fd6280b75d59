"""Calls and screen sharing, on a real PipeWire and real dunst."""

import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from omadigest.adapters.bus.connection import Target
from omadigest.adapters.bus.names import target_of
from omadigest.adapters.capture.graph import Graph
from tests.support.bus import wait_for
from tests.support.daemon import omadigest, omadigest_json, running_daemon, write_config
from tests.support.desktops import RealGnome
from tests.support.pipewire import casting, pipewire_server, recording, watching
from tests.support.popups import overheard
from tests.support.servers import notify_send

pytestmark = pytest.mark.desktops


@pytest.fixture
def pipewire(bus):
    with pipewire_server():
        yield


def seen():
    graph = Graph()
    graph.update(
        subprocess.run(["pw-dump", "--no-colors"], capture_output=True, text=True, timeout=30).stdout
    )
    return {"sharing": graph.is_sharing(), "call": graph.has_call(["my dictation"])}


@pytest.mark.parametrize(
    ("props", "source"),
    [
        ("stream.monitor=true", "microphone"),
        ("application.name=cava", "microphone"),
        ('application.name="My Dictation"', "microphone"),
        ("stream.capture.sink=true", "speakers"),
    ],
)
def test_a_level_meter_or_a_recording_of_the_speakers_is_no_call(pipewire, props, source):
    with recording(props, source):
        assert seen() == {"sharing": False, "call": False}
        with recording():
            wait_for(lambda: seen()["call"])


@pytest.mark.parametrize(
    ("props", "viewer", "is_shared"),
    [
        ("media.class=Video/Source,media.name=xdph-streaming-1", "firefox", True),
        ("media.class=Stream/Output/Video,media.name=meta-screen-cast-src", "chromium", True),
        ("media.class=Stream/Output/Video,media.name=kwin-screencast-konsole", "plasmashell", False),
        ("media.class=Video/Source,media.role=Camera", "firefox", False),
    ],
)
def test_a_cast_is_sharing_but_a_camera_or_a_preview_is_not(pipewire, props, viewer, is_shared):
    with casting(props, viewer):
        assert seen() == {"sharing": is_shared, "call": False}


def test_a_call_and_a_shared_screen_give_one_spell_even_if_pipewire_starts_late(dunst, bus, home):
    write_config("settings.toml", "schedule = []\n[quiet.auto]\ncalls = true\nsharing = true\n")
    with running_daemon(bus, home) as daemon:

        def status(field):
            return daemon.call("Status")[field]

        omadigest_json("mode", "--prepare", "--yes")
        assert "PipeWire is not running" in status("problems")[0]
        with pipewire_server():
            with recording():
                wait_for(lambda: status("holding"))
                assert "focus, because of a call, until that ends" in omadigest("status").stdout
                notify_send(bus, "Slack", "[acme] from Mira", "Can you review the budget?")
                daemon.restart()
                with casting():
                    wait_for(lambda: status("mode_reason") == "screen sharing and a call")
                assert (dunst.displayed(), status("unread")) == (0, 0)
            wait_for(lambda: status("mode") == "observe")
            wait_for(dunst.displayed)
            assert (status("unread"), status("problems")) == (1, [])


def test_a_shared_screen_gets_no_text_by_default(pipewire, dunst, daemon, bus, home):
    daemon.call("SetMode", mode="focus", consent=True)
    omadigest_json("push", "Payroll export failed", "--app", "payroll", "--urgency", "critical")
    wait_for(dunst.displayed)
    with overheard(bus, home) as sent, casting():
        wait_for(lambda: not dunst.displayed())
        omadigest_json("push", "Backup failed", "--app", "backup", "--urgency", "critical")
        notify_send(bus, "Signal", "Jo", "Incoming voice call")
        wait_for(lambda: dunst.displayed() == 2)
        assert set(sent()) == {"Something needs you\n", "Signal needs you now\n"}


def test_the_watcher_does_not_outlive_a_killed_daemon(pipewire, bus, daemon):
    children = Path(f"/proc/{daemon.process.pid}/task/{daemon.process.pid}/children")
    (child,) = wait_for(lambda: children.read_text().split())
    daemon.kill()
    with recording():
        state = Path(f"/proc/{child}/stat")
        wait_for(lambda: not state.exists() or state.read_text().split()[2] == "Z")


async def test_gnomes_own_screencast_starts_focus(pipewire, bus, display, home, connection):
    write_config("settings.toml", "schedule = []\n[quiet.auto]\nsharing = true\n")
    caster = target_of("org.gnome.Mutter.ScreenCast")
    with ExitStack() as stack:
        RealGnome(bus, display, stack)
        daemon = stack.enter_context(running_daemon(bus, home))
        (path,) = await connection.call(caster, "CreateSession", "a{sv}", {})
        session = Target(caster.name, path, f"{caster.interface}.Session")
        await connection.call(session, "RecordMonitor", "sa{sv}", "", {})
        await connection.call(session, "Start")
        with watching("media.name", "meta-screen-cast-src", "firefox"):
            wait_for(lambda: daemon.call("Status")["holding"])
            assert daemon.call("Status")["mode_reason"] == "screen sharing"
        await connection.call(session, "Stop")
        wait_for(lambda: not daemon.call("Status")["holding"])
