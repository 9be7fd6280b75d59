"""Which entries are versions of one event, and which version holds."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from omadigest.adapters.sources.calendar.entry import CalendarEntry
from omadigest.adapters.sources.calendar.timing import instant


class Series(NamedTuple):
    name: str
    main: CalendarEntry | None
    exceptions: list[CalendarEntry]
    shares_uid: bool = False
    is_disputed: bool = False
    """Another file has it at another time, and neither is known to be newer."""

    @property
    def is_off(self) -> bool:
        """A task that is done may still have open exceptions."""
        main = self.main
        if not main or main.timing.is_stray:
            return False
        return main.is_off and (main.part.name == "VEVENT" or not self.exceptions)

    @property
    def entries(self) -> list[CalendarEntry]:
        return [self.main, *self.exceptions] if self.main else self.exceptions


def series_of(entries: Iterable[CalendarEntry]) -> Iterator[Series]:
    by_uid: dict[tuple[str, str], list[CalendarEntry]] = {}
    for entry in entries:
        uid = entry.uid if entry.uid and not entry.timing.is_stray else _own_name(entry)
        by_uid.setdefault((entry.part.name, uid), []).append(entry)
    for (_, uid), versions in by_uid.items():
        yield from _series(uid, versions)


def _own_name(entry: CalendarEntry) -> str:
    return f"{entry.title} {entry.timing.start}"


def _series(uid: str, versions: list[CalendarEntry]) -> Iterator[Series]:
    wholes = [entry for entry in versions if not entry.timing.replaces]
    mains = sorted(_current(wholes), key=lambda entry: not entry.timing.repeats)
    first = mains[0] if mains else None
    outdated = {each.calendar for each in wholes} - {each.calendar for each in mains}
    slots: dict[float, CalendarEntry] = {}
    for entry in sorted(versions, key=_age):
        slot = entry.timing.slot(first.timing if first else None)
        # An old copy of a series takes its exceptions with it.
        if slot and not (first and entry.calendar in outdated and entry.sequence < first.sequence):
            slots[instant(slot)] = entry
    if not first:
        yield Series(uid, None, list(slots.values()))
    for main in mains:
        exceptions = list(slots.values()) if main is first else []
        if mains[1:]:
            is_disputed = any(each.title == main.title and each.file != main.file for each in mains)
            yield Series(f"{_own_name(main)} {uid}", main, exceptions, True, is_disputed)
        else:
            yield Series(uid, main, exceptions)


def _age(entry: CalendarEntry) -> tuple[int, str, bool]:
    # A cancellation need not be stamped.
    return entry.sequence, entry.stamp or ("~" if entry.is_off else ""), entry.is_off


def _current(versions: list[CalendarEntry]) -> list[CalendarEntry]:
    """Several, where a writer has given different events one UID."""
    kept: list[CalendarEntry] = []
    for entry in sorted(versions, key=_age, reverse=True):
        if not any(_replaces(newer, entry) for newer in kept):
            kept.append(entry)
    return kept


def _replaces(newer: CalendarEntry, older: CalendarEntry) -> bool:
    likeness = [newer.title == older.title, newer.start == older.start]
    is_bare_cancellation = newer.is_off and newer.start is None
    if all(likeness) or is_bare_cancellation:
        return True
    if newer.calendar is older.calendar:
        return newer.sequence > older.sequence and any(likeness)
    return newer.sequence > older.sequence or (any(likeness) and _age(newer) > _age(older))
