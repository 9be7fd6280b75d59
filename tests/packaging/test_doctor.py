import json
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from omadigest.adapters import paths
from omadigest.adapters.bus.connection import BUS
from omadigest.adapters.bus.wire import Message, Variant
from omadigest.adapters.setup import installer, layout
from omadigest.adapters.store.database import Store
from omadigest.app.doctor import files, qt, session
from omadigest.core.settings.general import Settings
from tests.support.bus import private_bus, wait_for
from tests.support.daemon import omadigest, write_config

REMOTE_MODEL = Settings.model_validate({"model": {"url": "https://model.invalid/v1", "name": "small"}})


def doctor():
    result = omadigest("doctor", "--json")
    view = json.loads(result.stdout)
    assert result.returncode == (0 if view["ok"] else 1)
    return view["ok"], {check["name"]: check for check in view["checks"]}


async def on_the_bus(settings=None):
    return {check.name: check for check in await session.checks(settings or Settings())}


def test_a_working_set_up_passes(dunst, daemon):
    installer.install()

    is_sound, checks = doctor()

    assert is_sound
    assert {name for name, check in checks.items() if check["state"] != "ok"} <= {"tray", "panel"}
    assert checks["server"]["detail"].startswith("dunst. OmaDigest can: hold popups back")


def test_a_bare_bus_is_explained_and_nothing_is_changed_or_started(bus, home, systemctl):
    before = set(home.rglob("*"))

    is_sound, checks = doctor()

    assert not is_sound
    assert [checks[name]["state"] for name in ("monitor", "server", "daemon")] == ["ok", "warning", "problem"]
    assert all(check["remedy"] for check in checks.values() if check["state"] != "ok")
    assert set(home.rglob("*")) == before
    assert systemctl.calls == []


def test_without_a_bus_the_files_are_still_checked():
    write_config("privacy.toml", "slack = \x1b[31m")

    result = omadigest("doctor")

    assert result.returncode == 1
    assert "Cannot reach the session bus" in result.stdout
    assert "privacy.toml" in result.stdout
    assert "\x1b" not in result.stdout


async def test_a_refused_monitor_is_a_problem(home, monkeypatch):
    with private_bus(home / "run", '<deny send_interface="org.freedesktop.DBus.Monitoring"/>') as bus:
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", bus.address)
        check = (await on_the_bus())["monitor"]

    assert check.state == "problem"
    assert "BecomeMonitor" in check.detail


@pytest.mark.parametrize(("has_host", "state"), [(True, "ok"), (False, "warning")])
async def test_a_tray_needs_a_host(connection, has_host, state):
    connection.on_call = lambda call: connection.send(
        Message.new_method_return(call, "v", [Variant("b", has_host)])
    )
    await connection.call(BUS, "RequestName", "su", "org.kde.StatusNotifierWatcher", 0)

    assert (await on_the_bus())["tray"].state == state


async def test_the_keyring_is_only_missed_when_something_needs_it(bus):
    assert "keyring" not in await on_the_bus()
    checks = await on_the_bus(REMOTE_MODEL)
    assert checks["keyring"].state == "warning"
    assert "not contacted" in checks["model"].detail


async def test_a_locked_keyring_is_told_from_an_unlocked_one(gnome_keyring):
    assert (await on_the_bus(REMOTE_MODEL))["keyring"].state == "ok"

    gnome_keyring.lock()

    assert (await on_the_bus(REMOTE_MODEL))["keyring"].remedy == "Unlock it."


def test_what_the_daemon_knows_of_a_model_and_a_source_is_passed_on(daemon, home):
    daemon.call("SetModel", name="small", url="http://127.0.0.1:9/v1", local=True, key_env="UNSET_KEY")
    write_config("rules.toml", "[[rule")
    calendar = write_config("work.ics", "BEGIN:VCALENDAR\nEND:VCALENDAR\n")
    daemon.call("AddCalendar", location=str(calendar))
    daemon.call("SetSetting", key="sources.calendar.enabled", value=True)
    calendar.unlink()
    daemon.restart()
    wait_for(lambda: daemon.call("Status")["sources"]["calendar"] != "starting")

    _, checks = doctor()

    assert "UNSET_KEY" in checks["model"]["detail"]
    assert checks["sources"]["detail"].startswith("Calendar: ")
    assert (checks["config"]["state"], checks["daemon"]["state"]) == ("problem", "ok")


def newer(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 999")


@pytest.mark.parametrize(
    ("spoil", "state", "words"),
    [
        (lambda path: None, "ok", "omadigest"),
        (newer, "problem", "newer OmaDigest"),
        (lambda path: path.write_bytes(b"no database" * 100), "problem", "is damaged"),
        (lambda path: path.rename(path.with_name("damaged-1.db")), "warning", "set aside"),
    ],
)
def test_the_database_is_judged_without_a_trace(spoil, state, words, files_at_home):
    paths.state_folder().mkdir()
    with closing(Store(paths.state_folder())) as store:
        pass
    spoil(store.path)
    before = files_at_home()

    *_, check = files.state()

    assert check.state == state
    assert words in check.detail
    assert files_at_home() == before


def test_a_file_in_the_state_folders_place_is_a_problem():
    paths.state_folder().touch()

    assert [check.state for check in files.state()] == ["problem"]


def test_autostart_that_is_stale_or_switched_off_is_a_warning(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("sys.executable", "/gone/python")
        installer.install()
    assert "another copy" in files.autostart().detail

    installer.install()
    assert files.autostart().state == "ok"

    layout.autostart().path.write_text("[Desktop Entry]\nHidden=true\n")
    assert "switched off" in files.autostart().detail


def test_the_listed_system_packages_satisfy_qt(monkeypatch):
    monkeypatch.setenv("DISPLAY", "unused")
    monkeypatch.setenv("WAYLAND_DISPLAY", "unused")

    assert qt.libraries() == ("panel", "ok", "There is a display, and Qt has its libraries.", "")


def test_a_library_that_qt_lacks_is_named(home, monkeypatch):
    plugin = "Qt/plugins/platforms/libqxcb.so"
    real = Path(qt.find_spec("PySide6").origin).parent / plugin
    (home / plugin).parent.mkdir(parents=True)
    (home / plugin).write_bytes(real.read_bytes().replace(b"libQt6XcbQpa.so.6", b"libNowhereQp.so.6"))
    monkeypatch.setattr(qt, "find_spec", lambda _: SimpleNamespace(origin=home / "__init__.py"))
    monkeypatch.setenv("DISPLAY", "unused")

    assert qt.libraries().state == "problem"
    assert "libNowhereQp.so.6" in qt.libraries().detail
