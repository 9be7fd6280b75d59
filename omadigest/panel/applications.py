"""The installed apps, from their desktop entries, so that an entry can open the app it came from.

A notification only ever picks among them by name. None of its text reaches a command.
"""

import configparser
import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Self


class Application(NamedTuple):
    id: str
    name: str
    file: Path

    @property
    def command(self) -> list[str]:
        return ["gio", "launch", str(self.file)]


class Applications:
    def __init__(self, applications: Iterable[Application]) -> None:
        self._by_name: dict[str, Application] = {}
        for application in applications:
            for name in (application.name, application.id, application.id.rpartition(".")[2]):
                self._by_name.setdefault(_key(name), application)

    @classmethod
    def installed(cls) -> Self:
        """The user's own entry for an app hides the system's."""
        import platformdirs  # Most sessions never unfold an entry, and so never get here.

        files: dict[str, Path] = {}
        shared = platformdirs.site_data_dir(multipath=True).split(os.pathsep)
        for folder in (platformdirs.user_data_dir(), *shared):
            for file in sorted(Path(folder).glob("applications/*.desktop")):
                files.setdefault(file.stem, file)
        return cls(filter(None, map(_read, files.values())))

    def __len__(self) -> int:
        return len(self._by_name)

    def find(self, name: str) -> Application | None:
        return self._by_name.get(_key(name)) if _key(name) else None


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold())).removesuffix("desktop")


def _read(file: Path) -> Application | None:
    parser = configparser.ConfigParser(delimiters=("=",), interpolation=None, strict=False)
    try:
        parser.read_string(file.read_text(encoding="utf-8-sig", errors="replace"))
        entry = parser["Desktop Entry"]
    except (OSError, configparser.Error, KeyError):
        return None
    in_menus = all(entry.get(flag) != "true" for flag in ("Hidden", "NoDisplay", "Terminal"))
    is_whole = entry.get("Name") and entry.get("Exec")
    return Application(file.stem, entry["Name"], file) if in_menus and is_whole else None
