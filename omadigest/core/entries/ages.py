"""Where an entry stands in the list, by what it asks and how long it has waited."""

from collections.abc import Iterable
from datetime import datetime, timedelta, tzinfo
from enum import StrEnum

from omadigest.core import limits
from omadigest.core.entries.states import HANDLED
from omadigest.core.records.assessment import CRITICAL, PEOPLE_WAITING, Need
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import Entry, EntryState

_SATURDAY = 5


def closes_at(entry: Entry) -> Instant:
    expiry = max(entry.created_at, entry.snoozed_until or 0) + limits.OPEN_AGE
    return expiry if entry.over_at is None else min(expiry, entry.over_at)


def is_older(entry: Entry, now: Instant, zone: tzinfo) -> bool:
    """Two working days have passed, and nothing says that its time is still to come."""
    if (entry.event_at or 0) > now:
        return False
    moment, left = datetime.fromtimestamp(entry.woken_at or entry.at, zone), limits.OLDER_WORKING_DAYS
    while left:
        moment += timedelta(days=1)
        left -= moment.weekday() < _SATURDAY
    return moment.timestamp() <= now


def _nearness(entry: Entry, now: Instant) -> float:
    """What starts or is due within the hour comes first, the soonest on top."""
    if entry.event_at is None or entry.event_at < now - limits.MEETING_ALERT:
        return 0
    return max(0, limits.HOUR - (entry.event_at - now))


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
    if _nearness(entry, now) or entry.weight >= CRITICAL:
        return Shelf.NOW
    return Shelf.PEOPLE if entry.weight in PEOPLE_WAITING else Shelf.TODO


def ranked(entries: Iterable[Entry], now: Instant, zone: tzinfo) -> list[Entry]:
    def rank(entry: Entry) -> tuple[float, ...]:
        shelf = list(Shelf).index(section_of(entry, now, zone))
        return -shelf, _nearness(entry, now), entry.weight, entry.at

    return sorted(entries, key=rank, reverse=True)
