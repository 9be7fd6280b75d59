"""Loads the state, and commits its changes. Each record is one row of JSON."""

import os
import sqlite3
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from omadigest.adapters.store import schema, set_aside
from omadigest.adapters.store.folder import locked, open_private
from omadigest.adapters.store.set_aside import UnreadableRow
from omadigest.api.errors import OmaDigestError, StorageError
from omadigest.core.broker.mending import mend
from omadigest.core.state import MARKS_KEY, Changes, State
from omadigest.core.wording import counted

FILE_NAME = "omadigest.db"
_COMPANIONS = ("", "-wal", "-shm")
_REMEDY = "Check that you can write to its folder, and that the disk has room."
_KEPT_UNTIL = f"until you next erase anything or {set_aside.DAYS} days pass."
_MARKS_LOST = (
    "The stored mode and your answers on which apps may keep text could not be read. The mode is now "
    "observe, and apps for which you have set no privacy mode are back at their defaults."
)
_REMOVED = (
    "{} was deleted while OmaDigest ran. What it still held in memory is saved there again with the next "
    "change. To start afresh, use `omadigest forget --all`."
)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class StoreError(StorageError):
    """The database could not be read or written."""

    def __init__(self, message: str, cause: str = "") -> None:
        super().__init__(message)
        self.cause = cause


class WipeError(StoreError):
    """The changes are stored, but the file may still hold copies of erased text."""


class _DamagedError(Exception):
    pass


_codec: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._sync_mode = ""
        self._file: int | None = None
        self._is_whole = True
        self._was_removed = False
        self._new_lock = ExitStack()
        self.failed_wipe: WipeError | None = None
        self.notice = ""
        """What was set aside when it was opened."""
        self.marks_notice = ""
        """It outlasts what was set aside, which the stricter privacy that follows may erase at once."""
        try:
            self._open()
        except _DamagedError:
            self.notice = (
                "The database was damaged, so a new one was started. The old one is "
                f"{set_aside.move(self.path)}, {_KEPT_UNTIL}"
            )
            self._open()

    def _open(self) -> None:
        self.state = State()
        try:
            self._connect()
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"Cannot open {self.path}: {error}. {_REMEDY}") from None
        try:
            self._prepare()
            unreadable = self._load()
            if unreadable or (not self.state.marks and set_aside.databases(self.path.parent)):
                self._carry_on_without(unreadable)
        except BaseException as error:
            self._database.close()
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
                raise _DamagedError from None
            if isinstance(error, OSError | sqlite3.Error):
                raise StoreError(f"Cannot open {self.path}: {error}. {_REMEDY}") from None
            raise

    def _connect(self) -> None:
        os.close(open_private(self.path))
        self._database = sqlite3.connect(self.path, isolation_level=None, timeout=1)
        self._file, self._sync_mode = self._file_at_path(), ""

    def _file_at_path(self) -> int | None:
        try:
            return self.path.stat().st_ino
        except FileNotFoundError:
            return None
        except OSError:
            return self._file

    @property
    def removal_notice(self) -> str:
        return _REMOVED.format(self.path) if self._was_removed or self._file_at_path() is None else ""

    def _follow_file(self) -> None:
        """SQLite would go on writing to a file that no longer has a name."""
        found = self._file_at_path()
        if found is None:
            self._file, self._is_whole, self._was_removed = None, False, True
            self._database.close()
            if not self.path.with_name("lock").exists():
                self._new_lock.enter_context(locked(self.path.parent))
            for suffix in _COMPANIONS[1:]:
                Path(f"{self.path}{suffix}").unlink(missing_ok=True)
            self._connect()
        elif found != self._file:
            raise sqlite3.OperationalError("another file has taken its place; restart OmaDigest to use that")
        if not self._is_whole:
            self._prepare()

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
            with suppress(WipeError):
                self.wipe()

    def _load(self) -> list[UnreadableRow]:
        unreadable = []
        for name, table in self.state.tables.items():
            for rowid, key, record in self._database.execute(
                "SELECT rowid, CAST(ifnull(id, '') AS BLOB), CAST(ifnull(record, '') AS BLOB) "
                f"FROM {name} ORDER BY rowid"
            ):
                try:
                    table.load([self._read(name, key.decode(), record)])
                except ValueError:
                    unreadable.append(UnreadableRow(name, rowid, key, record))
        return unreadable

    def _read(self, name: str, key: str, record: bytes) -> tuple[str, Any]:
        row = _codec(self.state.tables[name].row_type).validate_json(record)
        if key != (MARKS_KEY if name == "marks" else getattr(row, "id", key)):
            raise ValueError("The row is not under its own id.")
        return key, row

    def _carry_on_without(self, rows: Sequence[UnreadableRow]) -> None:
        """The rows go in the same transaction that mends what they leave behind."""
        if rows:
            self.notice = (
                f"{counted(len(rows), 'stored record')} could not be read. All the rest was kept. "
                f"What was set aside is in {set_aside.keep(self.path, rows)}, {_KEPT_UNTIL}"
            )
            self.marks_notice = "" if self.state.marks else _MARKS_LOST
        feeds = [row.key.decode(errors="replace") for row in rows if row.table == "told"]
        mend(self.state, feeds, time.time())
        with self._database as database:
            database.execute("BEGIN IMMEDIATE")
            for row in rows:
                database.execute(f"DELETE FROM {row.table} WHERE rowid = ?", (row.rowid,))
            for name, table in self.state.tables.items():
                self._write(name, table.changed)
        self.state.committed()

    def commit(self, changes: Changes) -> None:
        try:
            self._follow_file()
            database = self._database
            # An alert must be on the disk itself before it is sent. The rest need only survive a crash.
            if (sync_mode := "FULL" if "alerts" in changes.tables else "NORMAL") != self._sync_mode:
                database.execute(f"PRAGMA synchronous = {sync_mode}")
                self._sync_mode = sync_mode
            with database:
                database.execute("BEGIN IMMEDIATE")
                for name, rows in (changes.tables if self._is_whole else self.state.tables).items():
                    self._write(name, rows)
                if changes.wipe:
                    database.execute("INSERT OR IGNORE INTO owed_wipe VALUES (1)")
        except (OSError, sqlite3.Error, OmaDigestError) as error:
            cause = _cause(error)
            told = f"Cannot write to {self.path}: {cause}. Changes are kept in memory until it works again."
            raise StoreError(told, cause) from None
        self._is_whole = True
        if changes.wipe:
            self.wipe()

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

    def wipe(self) -> None:
        """Pages keep stale copies of rows that were moved, and the log keeps old pages. Rewrite both.

        A damaged file cannot be searched for the text, so it goes whole.
        """
        try:
            try:
                set_aside.delete(self.path.parent)
            except OSError as error:
                raise sqlite3.Error(f"{error.filename} cannot be deleted ({error.strerror})") from None
            self._empty_log()  # While that is blocked, each rewrite would only add a copy to the log.
            self._database.execute("VACUUM")
            self._empty_log()
            self._database.execute("DELETE FROM owed_wipe")
        except sqlite3.Error as error:
            self.failed_wipe = WipeError(
                f"Erased text is not yet wiped from {self.path}: {_cause(error)}. OmaDigest keeps trying."
            )
            raise self.failed_wipe from None
        self.failed_wipe = None

    def _empty_log(self) -> None:
        is_busy, *_ = self._database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if is_busy:
            raise sqlite3.OperationalError("another program has it open")

    @property
    def size(self) -> int:
        paths = (Path(f"{self.path}{suffix}") for suffix in _COMPANIONS)
        return sum(path.stat().st_size for path in paths if path.exists())

    def close(self) -> None:
        self._database.close()
        self._new_lock.close()


def _cause(error: Exception) -> str:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_FULL:
        return "the disk is full"
    return "the disk is full or failing" if code == sqlite3.SQLITE_IOERR else str(error).rstrip(".")
