"""All that is stored: tables of records, which remember what changed since the last commit."""

from collections.abc import Callable, Iterable, Iterator, Mapping, ValuesView
from dataclasses import replace
from typing import Any, Generic, TypeVar

from omadigest.core.records.base import Instant, record
from omadigest.core.records.digest import Digest, Entry, Rest
from omadigest.core.records.episode import Episode
from omadigest.core.records.finding import Told
from omadigest.core.records.item import Item
from omadigest.core.records.ledger import Alert, Decision, Watch
from omadigest.core.records.people import Correction, Person
from omadigest.core.records.progress import DayTotals, Progress, Tally, Wait

_Row = TypeVar("_Row")
_Value = TypeVar("_Value")
MARKS_KEY = "progress"
_NO_PROGRESS = Progress()


class Table(Mapping[str, _Row], Generic[_Row]):
    """Rows by id, in the order in which they were first put."""

    def __init__(self, row_type: type[_Row]) -> None:
        self.row_type = row_type
        self._rows: dict[str, _Row] = {}
        self.changed: dict[str, _Row | None] = {}
        self.edits = 0

    def __getitem__(self, key: str) -> _Row:
        return self._rows[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __contains__(self, key: object) -> bool:
        return key in self._rows

    def values(self) -> ValuesView[_Row]:
        return self._rows.values()

    def among(self, keys: Iterable[str]) -> list[_Row]:
        """The rows of those keys that are still here."""
        return [self._rows[key] for key in keys if key in self._rows]

    def load(self, rows: Iterable[tuple[str, _Row]]) -> None:
        self._rows.update(rows)

    def put(self, key: str, row: _Row) -> None:
        self._rows[key] = self.changed[key] = row
        self.edits += 1

    def drop(self, key: str) -> None:
        if self._rows.pop(key, None) is not None:
            self.changed[key] = None
            self.edits += 1

    def drop_where(self, doomed: Callable[[_Row], bool]) -> int:
        keys = [key for key, row in self._rows.items() if doomed(row)]
        for key in keys:
            self.drop(key)
        return len(keys)

    def clear(self) -> None:
        self.drop_where(lambda _: True)


class Derived(Generic[_Value]):
    """What is worked out from many rows and often asked for. It is kept while its `grounds` stay equal."""

    def __init__(self, make: Callable[[], _Value], grounds: Callable[[], object]) -> None:
        self._make = make
        self._grounds = grounds
        self._kept: tuple[object, _Value] | None = None

    def __call__(self) -> _Value:
        grounds = self._grounds()
        if self._kept is None or self._kept[0] != grounds:
            self._kept = grounds, self._make()
        return self._kept[1]


class Marks(Table[Progress]):
    """The one row of counters and marks."""

    @property
    def progress(self) -> Progress:
        return self.get(MARKS_KEY, _NO_PROGRESS)

    def advance(self, **fields: Any) -> None:
        self.put(MARKS_KEY, replace(self.progress, **fields))


@record
class Changes:
    """One transaction. A row of None is deleted."""

    tables: Mapping[str, Mapping[str, Any]]
    wipe: bool
    """Text was erased, so no copy of it may stay in free pages or the log."""


class State:
    def __init__(self) -> None:
        self.items = Table(Item)
        self.entries = Table(Entry)
        self.digests = Table(Digest)
        self.dropped = Table(Rest)
        self.watches = Table(Watch)
        self.decisions = Table(Decision)
        self.alerts = Table(Alert)
        self.episodes = Table(Episode)
        self.days = Table(DayTotals)
        self.rule_hits = Table(int)
        self.rule_times = Table(Instant)
        self.dismissals = Table(Instant)
        self.told = Table(Told)
        self.people = Table(Person)
        self.corrections = Table(Correction)
        self.tallies = Table(Tally)
        self.waits = Table(Wait)
        self.marks = Marks(Progress)
        self.tables: dict[str, Table[Any]] = dict(vars(self))
        self.wipe = False

    @property
    def edits(self) -> int:
        """Grows with every change."""
        return sum(table.edits for table in self.tables.values())

    def changes(self) -> Changes | None:
        """What is not yet stored. It stays so until `committed`, and a failed write loses nothing."""
        tables = {name: table.changed for name, table in self.tables.items() if table.changed}
        return Changes(tables=tables, wipe=self.wipe) if tables or self.wipe else None

    def committed(self) -> None:
        for table in self.tables.values():
            table.changed = {}
        self.wipe = False
