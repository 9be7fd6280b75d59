"""Fixtures for every test. None of them can reach the user's bus, display or folders."""

import tempfile
from pathlib import Path

import pytest

from omadigest.adapters.bus.connection import Connection
from tests.support.bus import private_bus
from tests.support.daemon import running_daemon
from tests.support.in_process import services
from tests.support.keyring import keyring_server
from tests.support.model import exchange_in_thread
from tests.support.panel import open_panel, prepare_qt
from tests.support.servers import dunst_server, x_server

prepare_qt()

FOLDERS = {
    "XDG_CONFIG_HOME": "config",
    "XDG_STATE_HOME": "state",
    "XDG_DATA_HOME": "data",
    "XDG_CACHE_HOME": "cache",
    "XDG_RUNTIME_DIR": "run",
}


@pytest.fixture(autouse=True)
def home():
    """A private home. Its path is short, because sockets live in it."""
    with (
        tempfile.TemporaryDirectory(prefix="omadigest-", ignore_cleanup_errors=True) as name,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("HOME", name)
        for variable, folder in FOLDERS.items():
            Path(name, folder).mkdir(mode=0o700)
            patch.setenv(variable, f"{name}/{folder}")
        patch.setenv("DBUS_SESSION_BUS_ADDRESS", f"unix:path={name}/run/no-session-bus")
        patch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={name}/run/no-system-bus")
        # Children do not know pytest's filter. The daemon's fixture fails on a traceback.
        # PySide's properties cannot be collected at exit, which is all that "gc" warns of.
        patch.setenv("PYTHONWARNINGS", "error,ignore:gc:ResourceWarning")
        for variable in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_CURRENT_DESKTOP", "XDG_SESSION_ID"):
            patch.delenv(variable, raising=False)
        yield Path(name)


@pytest.fixture
def bus(home, monkeypatch):
    """A private session bus, which this process and its children then use."""
    with private_bus(home / "run") as started:
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", started.address)
        yield started


@pytest.fixture
async def connection(bus):
    opened = await Connection.open()
    yield opened
    opened.close()


@pytest.fixture(scope="session")
def display():
    """A value for DISPLAY. It is not exported."""
    with x_server() as name:
        yield name


@pytest.fixture
def dunst(bus, display):
    with dunst_server(bus, display) as server:
        yield server


@pytest.fixture
def gnome_keyring(bus, monkeypatch):
    """An unlocked, empty keyring on the private bus."""
    monkeypatch.delenv("PYTHON_KEYRING_BACKEND", raising=False)
    with keyring_server(bus) as server:
        yield server


@pytest.fixture
def daemon(bus, home):
    """The real daemon. List `dunst` before it to have a server from the start."""
    with running_daemon(bus, home) as started:
        yield started


@pytest.fixture
def exchange_in_process(monkeypatch):
    monkeypatch.setattr("omadigest.adapters.llm.endpoint._in_child", exchange_in_thread)


@pytest.fixture
async def call(bus):
    """Runs a command of a daemon in this process, which starts much faster than `daemon`."""
    async with services() as run:
        yield run


@pytest.fixture
def panel(daemon, qapp):
    """The real window on the real daemon, past the first run."""
    with open_panel() as driver:
        yield driver
