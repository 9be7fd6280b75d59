"""The days and hours at which a rule holds."""

import re
from dataclasses import replace
from datetime import datetime, time, timedelta, tzinfo

from omadigest.core.documents import DocumentError
from omadigest.core.records.base import Instant
from omadigest.core.records.rule import Period, Weekday
from omadigest.core.wording import joined

WEEK = tuple(Weekday)
WORKDAYS, WEEKEND = WEEK[:5], WEEK[5:]
DAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
DAY_STARTS = 8 * 60
"""When a rule ends that is to last until some day."""
_CLOCK = r"\s*([01]?\d|2[0-3]|24(?=:00))(?:[:.]([0-5]\d))?\s*([ap]m)?\s*"


def hours_between(start: int, end: int) -> str:
    """Takes minutes since midnight."""
    return "-".join(f"{minute // 60 % 24:02}:{minute % 60:02}" for minute in (start, end))


def _minute(hour: str, minute: str | None, half: str | None) -> int:
    return (int(hour) % 12 + 12 * (half == "pm") if half else int(hour) % 24) * 60 + int(minute or 0)


def minutes_of(hours: str) -> tuple[int, int]:
    found = re.fullmatch(f"{_CLOCK}(?:[-–—]|to){_CLOCK}", hours.lower())
    if not found or (start := _minute(*found.groups()[:3])) == (end := _minute(*found.groups()[3:])):
        raise DocumentError(("when", "hours"), 'Give a start and a different end, such as "18:00-08:00".')
    first, _, first_half, last, _, last_half = found.groups()
    # "9-5" is hardly meant to end at dawn, nor "1-5pm" to begin in the night.
    ends_unclearly = not last_half and len(last) == 1 and 0 < int(last) < int(first) <= 12
    starts_unclearly = not first_half and len(first) == 1 and 0 < int(first) < 6
    if ends_unclearly or starts_unclearly:
        raise DocumentError(
            ("when", "hours"), f'"{hours}" could be by day or by night. Write it like "09:00-17:00".'
        )
    return start, end


def tidied_period(period: Period | None) -> Period | None:
    if period is None or not (period.days or period.hours):
        return None
    hours = period.hours and hours_between(*minutes_of(period.hours))
    return replace(period, days=tuple(day for day in WEEK if day in period.days), hours=hours)


def opposite(period: Period) -> Period:
    if period.outside or (period.days and period.hours):
        return replace(period, outside=not period.outside)
    if period.hours:
        return Period(hours=hours_between(*reversed(minutes_of(period.hours))))
    return Period(days=tuple(day for day in WEEK if day not in period.days))


def covers(period: Period, at: Instant, zone: tzinfo) -> bool:
    moment, in_hours = datetime.fromtimestamp(at, zone), True
    if period.hours:
        start, end = minutes_of(period.hours)
        minute = moment.hour * 60 + moment.minute
        in_hours = start <= minute < end if start < end else not end <= minute < start
        if minute < end < start:
            moment -= timedelta(days=1)
    return (in_hours and (not period.days or WEEK[moment.weekday()] in period.days)) != period.outside


def next_edge(period: Period, after: Instant, zone: tzinfo) -> Instant | None:
    """When it next begins or ends. None if it fills the week."""
    is_covered, today = covers(period, after, zone), datetime.fromtimestamp(after, zone).date()
    clocks = [divmod(minute, 60) for minute in (minutes_of(period.hours) if period.hours else (0,))]
    for ahead in range(9):
        # A time that daylight saving skips is passed at the full hour.
        times = (
            datetime.combine(today + timedelta(days=ahead), time(hour, at, fold=fold), zone).timestamp()
            for hour, minute in clocks
            for at in (0, minute)
            for fold in (0, 1)
        )
        if edges := [each for each in times if each > after and covers(period, each, zone) != is_covered]:
            return min(edges)
    return None


def period_words(period: Period) -> str:
    names = joined((f"{DAY_NAMES[WEEK.index(day)]}s" for day in period.days), "and")
    days = {WORKDAYS: "weekdays", WEEKEND: "weekends"}.get(period.days, names)
    words = [days and f"on {days}", period.hours and f"from {period.hours.replace('-', ' to ')}"]
    return " ".join(filter(None, ["except" * period.outside, *words]))
