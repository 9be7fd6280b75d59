"""Installing and uninstalling. Either can be repeated, and neither touches the user's data."""

import asyncio
import os
import shutil
import sys
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from omadigest.adapters import paths
from omadigest.adapters.bus.client import Client
from omadigest.adapters.bus.names import UNIT
from omadigest.adapters.desktops.restore import undo_server_changes
from omadigest.adapters.setup import layout, systemd
from omadigest.adapters.setup.stamped import FileCondition, StampedFile
from omadigest.api.errors import OmaDigestError


@dataclass
class InstallReport:
    files: dict[Path, str] = field(default_factory=dict)
    """What became of each: written, unchanged, removed, restored, or kept because it is the user's."""
    notes: list[str] = field(default_factory=list)


def install() -> InstallReport:
    if not sys.executable.isprintable():
        raise OmaDigestError(
            "A desktop entry cannot name this Python, whose path has unprintable characters. "
            "Install OmaDigest in another folder."
        )
    report = InstallReport()
    for file in _wanted():
        condition = file.condition()
        if condition in (FileCondition.MISSING, FileCondition.OUTDATED):
            file.write()
        report.files[file.path] = {FileCondition.CURRENT: "unchanged", FileCondition.FOREIGN: "kept"}.get(
            condition, "written"
        )
    if systemd.is_installed():
        try:
            systemd.systemctl("daemon-reload")
            systemd.systemctl("enable", UNIT)
        except systemd.SystemdError as error:
            report.notes.append(f"{UNIT} is not enabled ({error}). The autostart entry works without it.")
    folder = layout.launcher().path.parent
    if not shutil.which("omadigest") and str(folder) not in os.get_exec_path():
        report.notes.append(f"Add {folder} to your PATH to have the `omadigest` command.")
    return report


def _wanted() -> list[StampedFile]:
    files = [layout.autostart()]
    if not layout.is_system_package():
        files += [layout.unit()] if systemd.is_installed() else []
        # pipx and `pip install --user` have put their own command there.
        files += [layout.launcher()] if layout.launcher().condition() is not FileCondition.FOREIGN else []
        files += layout.shared_files()
    return files


def uninstall() -> InstallReport:
    report = InstallReport()
    has_unit = layout.is_system_package() or layout.unit().condition() is not FileCondition.MISSING
    if has_unit:
        _disable_unit(report)
    for file in layout.all_files():
        condition = file.condition()
        if condition in (FileCondition.CURRENT, FileCondition.OUTDATED):
            file.path.unlink()
            report.files[file.path] = "removed"
        elif condition is FileCondition.FOREIGN and file != layout.launcher():
            report.files[file.path] = "kept"
    if has_unit:
        with suppress(systemd.SystemdError):
            systemd.systemctl("daemon-reload")
    asyncio.run(_give_popups_back(report))
    return report


def _disable_unit(report: InstallReport) -> None:
    try:
        systemd.systemctl("disable", "--now", UNIT)
    except systemd.SystemdError:
        # Outside a session systemctl reaches nothing, and the link that it once made would dangle.
        link = layout.unit_link()
        if link.is_symlink():
            link.unlink()
            report.files[link] = "removed"


async def _give_popups_back(report: InstallReport) -> None:
    """A daemon that still runs must let go first, since it is about to lose its rules in the server."""
    with suppress(OmaDigestError), closing(await Client.open()) as client:
        if (await client.call("Status"))["mode"] != "observe":
            await client.call("SetMode", mode="observe")
        report.notes.append("A daemon that systemd did not start is still running, until you log out.")
    for path in await undo_server_changes(paths.state_folder()):
        report.files[path] = "restored" if path.exists() else "removed"
