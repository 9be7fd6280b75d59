"""The installed apps, from their desktop entries, so that an entry can open the app it came from.

A notification only ever picks among them by name. None of its text reaches a command.
"""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

# An entry is mostly translations, on which a full parser would hold up the daemon.
_MAIN_GROUP = re.compile(r"^\[Desktop Entry\](.*?)(?=^\[|\Z)", re.MULTILINE | re.DOTALL)
_UNTRANSLATED = re.compile(r"^(\w+) *= *(.*?)[ \t]*$", re.MULTILINE)


class Application(NamedTuple):
    id: str
    name: str
    file: Path
    on_bus: bool
    window_class: str
    icon: str

    @property
    def command(self) -> list[str]:
        return ["gio", "launch", str(self.file)]


class Applications:
    """They are read when first needed, and again when one was installed or removed."""

    def __init__(self) -> None:
        own = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share"
        shared = os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share"
        self._folders = [Path(each, "applications") for each in (own, *shared.split(":")) if each]
        self._versions: list[tuple[int, int]] = []
        self._by_name: dict[str, Application] = {}

    def find(self, names: Iterable[str]) -> Application | None:
        """The app of the first name that has one."""
        if self._versions != (versions := list(map(_version, self._folders))):
            self._versions, self._by_name = versions, self._scan()
        return next((self._by_name[key] for key in map(_key, names) if key and key in self._by_name), None)

    def _scan(self) -> dict[str, Application]:
        files: dict[str, Path] = {}
        for folder in self._folders:  # The user's own entry for an app hides the system's.
            for file in sorted(folder.glob("*.desktop")):
                files.setdefault(file.stem, file)
        apps = list(filter(None, map(_read, files.values())))
        by_name = {_key(app.id): app for app in reversed(apps)}
        for app in apps:
            for name in (app.name, app.id.rpartition(".")[2], app.window_class):
                by_name.setdefault(_key(name), app)
        return by_name


def _version(folder: Path) -> tuple[int, int]:
    try:
        status = folder.stat()
    except OSError:
        return 0, 0
    return status.st_ino, status.st_mtime_ns


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold())).removesuffix("desktop")


def _read(file: Path) -> Application | None:
    try:
        group = _MAIN_GROUP.search(file.read_text(encoding="utf-8-sig", errors="replace"))
    except OSError:
        return None
    entry = dict(_UNTRANSLATED.findall(group[1])) if group else {}
    in_menus = all(entry.get(flag) != "true" for flag in ("Hidden", "NoDisplay", "Terminal"))
    on_bus = entry.get("DBusActivatable") == "true"
    if not (in_menus and entry.get("Name") and (on_bus or entry.get("Exec"))):
        return None
    return Application(
        file.stem, entry["Name"], file, on_bus, entry.get("StartupWMClass", ""), entry.get("Icon", "")
    )
