import asyncio
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from omadigest.adapters import paths
from omadigest.adapters.bus.connection import BUS
from omadigest.adapters.bus.names import APP_ID, DAEMON, SYSTEMD, UNIT
from omadigest.adapters.bus.wire import Message
from omadigest.adapters.daemon_start import start_daemon
from omadigest.adapters.setup import installer, layout
from omadigest.api.errors import OmaDigestError
from tests.support.bus import eventually, wait_for
from tests.support.daemon import omadigest, omadigest_json, write_config
from tests.support.servers import notify_send

ODD_FOLDERS = ["my tools", 'o\'brien "q" 100% $HOME `id` a\\b ü']


def use_python_in(folder, monkeypatch):
    """A stand-in for Python, which notes its arguments beside itself."""
    folder.mkdir()
    python = folder / "python"
    python.write_text('#!/bin/sh\necho "$*" >"$0.tmp" && mv "$0.tmp" "$0.ran"\n')
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    return folder / "python.ran"


def test_install_and_uninstall_repeat_and_leave_the_users_files(home, files_at_home, systemctl):
    write_config("settings.toml", "schedule = []\n")
    (home / "state/omadigest").mkdir()
    (home / "state/omadigest/omadigest.db").write_text("history")
    before = files_at_home()

    assert {file["result"] for file in omadigest_json("install")["files"]} == {"written"}
    assert systemctl.calls == ["--user daemon-reload", f"--user enable {UNIT}"]
    installed = files_at_home()
    assert {
        home / f"config/autostart/{APP_ID}.desktop",
        home / f"config/systemd/user/{UNIT}",
        home / f"data/applications/{APP_ID}.desktop",
    } <= set(installed)
    assert "unchanged" in omadigest("install").stdout
    assert files_at_home() == installed

    assert {file["result"] for file in omadigest_json("uninstall")["files"]} == {"removed"}
    assert f"--user disable --now {UNIT}" in systemctl.calls
    assert files_at_home() == before
    assert omadigest("uninstall").stdout.startswith("Nothing was installed.")


@pytest.mark.parametrize("folder", ODD_FOLDERS)
def test_installed_files_are_valid_and_start_this_python(folder, home, monkeypatch):
    ran = use_python_in(home / folder, monkeypatch)
    installer.install()

    entries = [layout.autostart().path, home / f"data/applications/{APP_ID}.desktop"]
    for command in (
        ["desktop-file-validate", *entries],
        ["systemd-analyze", "--user", "--man=no", "verify", layout.unit().path],
    ):
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        assert "omadigest" not in done.stdout + done.stderr
    for icon in home.rglob("*.svg"):
        assert ElementTree.parse(icon).getroot().tag.endswith("svg")
    for command, arguments in (
        (["gio", "launch", entries[0]], ""),
        (["gio", "launch", entries[1]], " panel"),
        ([home / ".local/bin/omadigest", "status"], " status"),
    ):
        subprocess.run(command, check=True)
        wait_for(ran.exists)
        assert ran.read_text() == f"-P -m omadigest{arguments}\n"
        ran.unlink()


def test_a_python_that_no_entry_can_name_is_refused(home, monkeypatch):
    use_python_in(home / "two\nlines", monkeypatch)

    with pytest.raises(OmaDigestError, match="another folder"):
        installer.install()
    assert not layout.autostart().path.exists()


def test_installing_from_another_copy_takes_the_files_over(home, monkeypatch):
    installer.install()
    use_python_in(home / "moved", monkeypatch)

    assert installer.install().files[layout.unit().path] == "written"
    assert f"ExecStart={home}/moved/python -P -m omadigest daemon" in layout.unit().path.read_text()


def test_files_that_the_user_wrote_changed_or_linked_are_left_alone(home, files_at_home):
    installer.install()
    entry, unit, command = layout.autostart().path, layout.unit().path, layout.launcher().path
    entry.write_text(entry.read_text().replace("Terminal=false", "Hidden=true"))
    unit.symlink_to(unit.rename(home / "dotfile"))
    command.write_bytes(b"\x7fELF\xff")
    theirs = {path: files_at_home()[path] for path in (entry, unit, command, home / "dotfile")}

    for report in (installer.install(), installer.uninstall()):
        assert (report.files[entry], report.files[unit]) == ("kept", "kept")
    assert files_at_home() == theirs


def test_without_systemd_there_is_autostart_and_no_unit(systemctl, monkeypatch, files_at_home):
    systemctl.remove(monkeypatch)

    files = installer.install().files
    assert layout.autostart().path in files
    assert layout.unit().path not in files
    installer.uninstall()
    assert files_at_home() == {}


def test_a_systemd_that_cannot_be_reached_is_explained_and_cleaned_up_after(systemctl):
    systemctl.behave("echo 'Failed to connect to bus' >&2; exit 1")

    assert "Failed to connect to bus" in installer.install().notes[0]
    link = layout.unit().path.with_name("graphical-session.target.wants") / UNIT
    link.parent.mkdir()
    link.symlink_to(layout.unit().path)
    installer.uninstall()
    assert not link.is_symlink()


def test_a_system_package_needs_only_autostart(home, monkeypatch, systemctl):
    (home / "usr/lib/systemd/user").mkdir(parents=True)
    (home / "usr/lib/systemd/user" / UNIT).touch()
    monkeypatch.setattr(sys, "prefix", str(home / "usr"))

    assert list(installer.install().files) == [layout.autostart().path]
    assert f"--user enable {UNIT}" in systemctl.calls


def test_a_folder_that_cannot_be_made_is_one_clear_error(home):
    (home / "config/autostart").touch()

    result = omadigest("install")
    assert result.returncode == 1
    assert result.stderr.startswith(f"error: Cannot write {home}/config/autostart/")


def test_uninstall_ends_a_quiet_mode_and_restores_dunsts_config(home, bus, dunst, daemon):
    assert omadigest("mode", "focus", "--yes").returncode == 0
    assert list(home.glob("config/dunst/**/*.conf"))

    report = omadigest_json("uninstall")

    assert any("dunst" in file["path"] for file in report["files"])
    assert not [path for path in home.glob("config/dunst/**/*") if path.is_file()]
    assert daemon.call("Status")["mode"] == "observe"
    notify_send(bus, "Slack", "It shows again")
    wait_for(dunst.displayed)


async def test_the_daemon_is_started_by_systemd_where_it_has_the_unit(connection, home):
    asked = []

    def as_systemd(call):
        asked.append((call.member, call.body[0]))
        connection.send(Message.new_method_return(call, "o", ["/job"]))
        return True

    connection.on_call = as_systemd
    await connection.call(BUS, "RequestName", "su", SYSTEMD.name, 0)
    starting = asyncio.create_task(start_daemon())
    await eventually(lambda: asked)
    await connection.call(BUS, "RequestName", "su", DAEMON, 0)
    await starting

    assert asked == [("StartUnit", UNIT)]
    assert not paths.daemon_log().exists()
