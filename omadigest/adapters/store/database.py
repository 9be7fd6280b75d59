"""Loads the state, and commits its changes. Each record is one row of JSON."""

import os
import sqlite3
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from omadigest.adapters.store import schema, set_aside
from omadigest.adapters.store.folder import open_private
from omadigest.api.errors import OmaDigestError
from omadigest.core.state import Changes, State

FILE_NAME = "omadigest.db"
_COMPANIONS = ("", "-wal", "-shm")
_REMEDY = "Check that you can write to its folder, and that the disk has room."
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class StoreError(OmaDigestError):
    """The database could not be read or written."""


class _DamagedError(Exception):
    pass


_codec: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._sync_mode = ""
        self.notice = ""
        """What the user should know of how it was opened."""
        try:
            self.state = self._open()
        except _DamagedError:
            self.notice = (
                "The database was damaged, so a new one was started. The old one is "
                f"{set_aside.move(self.path)}, until you next erase anything or {set_aside.DAYS} days pass."
            )
            self.state = self._open()

    def _open(self) -> State:
        try:
            os.close(open_private(self.path))
            self._database = sqlite3.connect(self.path, isolation_level=None, timeout=1)
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"Cannot open {self.path}: {error}. {_REMEDY}") from None
        try:
            self._prepare()
            return self._load()
        except BaseException as error:
            self._database.close()
            if isinstance(error, ValidationError) or getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
                raise _DamagedError from None
            if isinstance(error, sqlite3.Error):
                raise StoreError(f"Cannot open {self.path}: {error}. {_REMEDY}") from None
            raise

    def _prepare(self) -> None:
        database = self._database
        if (version := schema.version_of(database)) > len(schema.MIGRATIONS):
            raise StoreError(
                f"{self.path} was written by a newer OmaDigest (schema {version}; this one knows "
                f"{len(schema.MIGRATIONS)}). It was left untouched. Upgrade OmaDigest to open it."
            )
        if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise _DamagedError
        for pragma in (
            "journal_mode = WAL",
            "secure_delete = ON",
            "temp_store = MEMORY",
            "cache_size = -512",
            "journal_size_limit = 4194304",
        ):
            database.execute(f"PRAGMA {pragma}")
        schema.migrate(database)
        if database.execute("SELECT 1 FROM owed_wipe").fetchone():
            self._wipe()

    def _load(self) -> State:
        state = State()
        for name, table in state.tables.items():
            rows = self._database.execute(f"SELECT id, CAST(record AS BLOB) FROM {name} ORDER BY rowid")
            table.load((key, _codec(table.row_type).validate_json(record)) for key, record in rows)
        return state

    def commit(self, changes: Changes) -> None:
        database = self._database
        try:
            # An alert must be on the disk itself before it is sent. The rest need only survive a crash.
            if (sync_mode := "FULL" if "alerts" in changes.tables else "NORMAL") != self._sync_mode:
                database.execute(f"PRAGMA synchronous = {sync_mode}")
                self._sync_mode = sync_mode
            with database:
                database.execute("BEGIN IMMEDIATE")
                for name, rows in changes.tables.items():
                    self._write(name, rows)
                if changes.wipe:
                    database.execute("INSERT OR IGNORE INTO owed_wipe VALUES (1)")
            if changes.wipe:
                self._wipe()
        except sqlite3.Error as error:
            raise StoreError(
                f"Cannot write to {self.path}: {error}. Changes are kept in memory until it works again."
            ) from None

    def _write(self, name: str, rows: Mapping[str, Any]) -> None:
        dump = _codec(self.state.tables[name].row_type).dump_json
        if gone := [(key,) for key, row in rows.items() if row is None]:
            self._database.executemany(f"DELETE FROM {name} WHERE id = ?", gone)
        self._database.executemany(
            f"INSERT INTO {name} VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET record = excluded.record",
            (
                (key, dump(row, exclude_defaults=True).decode())
                for key, row in rows.items()
                if row is not None
            ),
        )

    def _wipe(self) -> None:
        """Pages keep stale copies of rows that were moved, and the log keeps old pages. Rewrite both.

        A damaged file cannot be searched for the text, so it goes whole.
        """
        try:
            set_aside.delete(self.path.parent)
        except OSError as error:
            raise sqlite3.OperationalError(f"{error.filename} cannot be deleted ({error.strerror})") from None
        self._database.execute("VACUUM")
        is_busy, *_ = self._database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if is_busy:
            raise sqlite3.OperationalError("another program has it open, so erased text cannot be wiped")
        self._database.execute("DELETE FROM owed_wipe")

    @property
    def size(self) -> int:
        paths = (Path(f"{self.path}{suffix}") for suffix in _COMPANIONS)
        return sum(path.stat().st_size for path in paths if path.exists())

    def close(self) -> None:
        self._database.close()
