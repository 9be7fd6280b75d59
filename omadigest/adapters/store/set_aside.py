"""Damaged databases and rows. They hold text, so they age out as items do, and any erasure deletes them."""

import os
import re
import sqlite3
import time
from collections.abc import Iterable
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from omadigest.adapters.store.folder import open_private
from omadigest.core import limits
from omadigest.core.records.base import Instant

DAYS = limits.ITEM_AGE // limits.DAY
_STAMP = "%Y%m%d-%H%M%S"
_STAMPED = re.compile(r"damaged-(\d{8}-\d{6})")


class UnreadableRow(NamedTuple):
    table: str
    rowid: int
    key: bytes
    record: bytes


def keep(database: Path, rows: Iterable[UnreadableRow]) -> Path:
    """In a database of their own, so that they go the way of a damaged one."""
    aside = database.with_name(f"{_new_name()}-rows.db")
    os.close(open_private(aside))
    with closing(sqlite3.connect(aside)) as kept, kept:
        kept.execute("CREATE TABLE IF NOT EXISTS unreadable (source_table, source_rowid, id, record)")
        kept.executemany("INSERT INTO unreadable VALUES (?, ?, ?, ?)", rows)
    return aside


def move(database: Path) -> Path:
    """With its log, so that it can still be recovered by hand."""
    aside = database.with_name(f"{_new_name()}.db")
    for suffix in ("", "-wal", "-shm"):
        if (companion := Path(f"{database}{suffix}")).exists():
            companion.rename(f"{aside}{suffix}").touch()
    return aside


def databases(folder: Path) -> list[Path]:
    return sorted(folder.glob("damaged-*.db"))


def delete(folder: Path) -> None:
    for path in _files(folder):
        path.unlink(missing_ok=True)


def age_out(folder: Path, now: Instant) -> Instant | None:
    """Deletes those that are too old. Returns when the next will be."""
    ends = {path: _since(path) + limits.ITEM_AGE for path in _files(folder)}
    for path, end in ends.items():
        if end <= now:
            path.unlink(missing_ok=True)
    return min((end for end in ends.values() if end > now), default=None)


def _new_name() -> str:
    return f"damaged-{time.strftime(_STAMP)}-{os.getpid()}"


def _files(folder: Path) -> list[Path]:
    return list(folder.glob("damaged-*.db*"))


def _since(path: Path) -> Instant:
    """Copying or opening a file renews its time, but not its name."""
    changed = path.lstat().st_mtime
    stamp = _STAMPED.match(path.name)
    try:
        return min(changed, datetime.strptime(stamp[1] if stamp else "", _STAMP).astimezone().timestamp())
    except ValueError:
        return changed
