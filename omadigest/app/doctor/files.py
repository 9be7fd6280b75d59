"""Checks of the config folder, the state folder and the installed files."""

import os
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from omadigest.adapters import paths
from omadigest.adapters.config import disk
from omadigest.adapters.setup import layout, login
from omadigest.adapters.setup.stamped import FileCondition
from omadigest.adapters.store import schema, set_aside
from omadigest.adapters.store.database import FILE_NAME
from omadigest.app.doctor.check import Check
from omadigest.core import limits

_LITTLE_ROOM = 20 * limits.MIB


def with_config(checks: Sequence[Check], problems: Sequence[str]) -> list[Check]:
    """A fault that the daemon has reported too is told once, in its words: it knows which values apply."""
    faults = {_first_sentence(problem): problem for problem in problems}
    others = []
    for check in checks:
        if (fault := _first_sentence(check.detail)) in faults:
            faults[fault] = check.detail
        else:
            others.append(check)
    found = [Check("config", "problem", problem) for problem in faults.values()]
    return others + (found or [Check("config", "ok", str(paths.config_folder()))])


def _first_sentence(text: str) -> str:
    return text.partition(". ")[0]


def state() -> Iterator[Check]:
    folder = paths.state_folder()
    nearest = next(step for step in (folder, *folder.parents) if os.path.lexists(step))
    if not (os.access(nearest, os.W_OK | os.X_OK) and nearest.is_dir()):
        detail = f"{nearest} is not a folder that you can write to."
        yield Check("state", "problem", detail, "Make it one, or point XDG_STATE_HOME elsewhere.")
        return
    if shutil.disk_usage(nearest).free < _LITTLE_ROOM:
        yield Check("state", "problem", f"The disk of {folder} is full.", "Free some space on it.")
    yield _database(folder / FILE_NAME) or Check("state", "ok", str(folder))
    for path in set_aside.databases(folder):
        detail = f"{path} was set aside as damaged. It goes with any erasure, or after {set_aside.DAYS} days."
        yield Check("state", "warning", detail, "Copy it elsewhere if you mean to recover it.")


def _database(path: Path) -> Check | None:
    if not path.exists():
        return None
    if not os.access(path, os.R_OK | os.W_OK):
        return Check("state", "problem", f"You cannot write to {path}.", "Mend its owner or permissions.")
    # Only an immutable connection leaves no files behind, and it would misread a database that has a log.
    if Path(f"{path}-wal").exists():
        return None
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)) as database:
            if schema.version_of(database) > len(schema.MIGRATIONS):
                return Check("state", "problem", f"{path} is from a newer OmaDigest.", "Upgrade OmaDigest.")
            is_whole = database.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
    except sqlite3.Error:
        is_whole = False
    remedy = "Restore it from a backup, or let the daemon set it aside and start a new one."
    return None if is_whole else Check("state", "problem", f"{path} is damaged.", remedy)


def autostart() -> Check:
    entry = layout.autostart()
    if entry.condition() is FileCondition.MISSING:
        if layout.unit_link().exists():
            return Check("autostart", "ok", "systemd starts the daemon at login, without the tray.")
        return Check("autostart", "warning", "There is no autostart entry.", "Run `omadigest install`.")
    if any(file.condition() is FileCondition.OUTDATED for file in layout.all_files()):
        detail = "The installed files are from another version or another copy of OmaDigest."
        return Check("autostart", "warning", detail, "Run `omadigest install` again.")
    try:
        is_off = login.SWITCHED_OFF.search(disk.read_text(entry.path) or "")
    except disk.UnreadableError as error:
        return Check("autostart", "warning", f"{entry.path}: {error}.", "Delete it and install again.")
    if is_off:
        return Check("autostart", "warning", f"{entry.path} is switched off.", "Delete it and install again.")
    if login.reads_no_autostart():
        detail = f"{entry.path}. Without a session manager, your compositor's config must run `omadigest`."
        return Check("autostart", "ok", detail)
    return Check("autostart", "ok", str(entry.path))
