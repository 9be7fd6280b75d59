"""The times of the scheduled digests, on the user's wall clock."""

from datetime import datetime, time, timedelta, tzinfo
from functools import lru_cache

from omadigest.core.records.base import Instant


@lru_cache(maxsize=4)
def next_time(schedule: tuple[str, ...], after: Instant, zone: tzinfo) -> Instant | None:
    """A time that daylight saving skips comes an hour later, and one that it repeats comes once."""
    today = datetime.fromtimestamp(after, zone).date()
    times = (
        datetime.combine(today + timedelta(days=ahead), time.fromisoformat(clock), zone).timestamp()
        for ahead in (0, 1)
        for clock in schedule
    )
    return min((instant for instant in times if instant > after), default=None)
