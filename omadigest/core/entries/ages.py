"""Where an entry stands in the list, by what it asks and how long it has waited."""

import math
from bisect import bisect
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime, time, timedelta, tzinfo
from enum import StrEnum
from functools import lru_cache

from omadigest.core import limits
from omadigest.core.entries.states import HANDLED
from omadigest.core.records.assessment import CRITICAL, PEOPLE_WAITING, Need
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import Entry, EntryState

_SATURDAY = 5
_EARLY, _EVE = time(10), time(16)


def closes_at(entry: Entry) -> Instant:
    since = max(entry.created_at, entry.snoozed_until or entry.woken_at or 0, entry.due or 0)
    expiry = since + limits.OPEN_AGE
    return expiry if entry.over_at is None else min(expiry, entry.over_at)


def due_from(due: Instant, zone: tzinfo) -> Instant:
    """When a deadline's day begins. One early in the morning has to be met the day before."""
    moment = datetime.fromtimestamp(due, zone)
    if moment.time() < _EARLY:
        return datetime.combine(moment.date() - timedelta(days=1), _EVE, zone).timestamp()
    return datetime.combine(moment.date(), time.min, zone).timestamp()


@lru_cache(maxsize=2 * limits.OPEN_ENTRIES)
def _working_days_after(since: Instant, zone: tzinfo) -> Instant:
    moment, left = datetime.fromtimestamp(since, zone), limits.OLDER_WORKING_DAYS
    while left:
        moment += timedelta(days=1)
        left -= moment.weekday() < _SATURDAY
    return moment.timestamp()


def _older_from(entry: Entry, zone: tzinfo) -> Instant:
    since = max(entry.woken_at or entry.at, entry.due or 0)
    return max(entry.event_at or 0, _working_days_after(since, zone))


def is_older(entry: Entry, now: Instant, zone: tzinfo) -> bool:
    """Two working days have passed, and nothing says that its time is still to come."""
    return _older_from(entry, zone) <= now


class Timetable:
    """When some open entries close, wake, or move to another part of the list."""

    def __init__(self, entries: Collection[Entry], zone: tzinfo) -> None:
        self.first_close = min(map(closes_at, entries), default=math.inf)
        self._first_end = min((entry.snoozed_until or closes_at(entry) for entry in entries), default=None)
        self._moves = sorted(
            move for entry in entries if not entry.snoozed_until for move in _moves(entry, zone)
        )

    def next_change(self, now: Instant) -> Instant | None:
        later = bisect(self._moves, now)
        return self._first_end and min([self._first_end, *self._moves[later : later + 1]])


def _moves(entry: Entry, zone: tzinfo) -> Iterator[Instant]:
    yield _older_from(entry, zone)
    if moment := entry.event_at or entry.due:
        yield from (moment - limits.HOUR + 1, moment + limits.MEETING_ALERT + 1)


def _nearness(entry: Entry, now: Instant) -> float:
    """What starts or is due within the hour comes first, the soonest on top."""
    moment = entry.event_at or entry.due
    if moment is None or moment < now - limits.MEETING_ALERT:
        return 0
    return max(0, limits.HOUR - (moment - now))


class Shelf(StrEnum):
    """The parts of the list, from the top."""

    NOW = "now"
    PEOPLE = "people"
    TODO = "todo"
    OLDER = "older"
    SNOOZED = "snoozed"
    HANDLED = "handled"
    NONE = "none"


def need_of(entry: Entry) -> Need:
    return Need.NONE if not entry.needs_you else Need.ALERT if entry.weight >= CRITICAL else Need.DIGEST


def section_of(entry: Entry, now: Instant, zone: tzinfo) -> Shelf:
    if entry.state is not EntryState.OPEN:
        return Shelf.HANDLED if entry.state in HANDLED else Shelf.NONE
    if entry.snoozed_until is not None:
        return Shelf.SNOOZED
    if is_older(entry, now, zone):
        return Shelf.OLDER
    is_due = entry.due is not None and due_from(entry.due, zone) <= now
    if is_due or _nearness(entry, now) or entry.weight >= CRITICAL:
        return Shelf.NOW
    return Shelf.PEOPLE if entry.weight in PEOPLE_WAITING else Shelf.TODO


def ranked(entries: Iterable[Entry], now: Instant, zone: tzinfo) -> list[Entry]:
    def rank(entry: Entry) -> tuple[float, ...]:
        shelf = list(Shelf).index(section_of(entry, now, zone))
        # What has no date comes after this week's deadlines, and before later ones.
        due = entry.due or now + limits.DUE_SOON
        return -shelf, _nearness(entry, now), entry.weight >= CRITICAL, -due, entry.weight, entry.at

    return sorted(entries, key=rank, reverse=True)
