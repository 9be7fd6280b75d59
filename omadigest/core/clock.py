"""Instants as people and files write them."""

from datetime import UTC, datetime, tzinfo
from functools import lru_cache

from omadigest.core import limits
from omadigest.core.records.base import Instant


def iso(instant: Instant) -> str:
    return datetime.fromtimestamp(instant, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def optional_iso(instant: Instant | None) -> str | None:
    return None if instant is None else iso(instant)


def local_day(instant: Instant, zone: tzinfo) -> str:
    return _day_of(instant // limits.MINUTE, zone)


@lru_cache(maxsize=16)
def _day_of(minute: float, zone: tzinfo) -> str:
    return datetime.fromtimestamp(minute * limits.MINUTE, zone).date().isoformat()


def clock_time(instant: Instant, now: Instant, zone: tzinfo) -> str:
    """The time of day, with the weekday unless that is today."""
    same_day = local_day(instant, zone) == local_day(now, zone)
    return datetime.fromtimestamp(instant, zone).strftime("%H:%M" if same_day else "%a %H:%M")


def optional_instant(moment: datetime | None, zone: tzinfo) -> Instant | None:
    return None if moment is None else instant(moment, zone)


def instant(moment: datetime, zone: tzinfo) -> Instant:
    """A time without a zone is the user's."""
    return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).timestamp()
