"""Clock times and ranges in marked text (see events.py)."""

import re
from collections.abc import Iterator
from datetime import datetime, time, timedelta, timezone, tzinfo

from omadigest.core.times.days import named_days

# A time this far behind us has just passed. An older one means tomorrow, if that is overnight.
_JUST_PASSED = timedelta(hours=3)
_OVERNIGHT = timedelta(hours=16)
# "At 3" is in the afternoon; "at 8" may be either.
_EARLIEST_BARE_HOUR = 7
# "By midnight" belongs to the day that it ends.
END_OF_DAY = time(23, 59)
# When a working day ends.
CLOSING = time(17)

_CLOCK = re.compile(
    r"""
    (?P<replaced> FORMERLY\ (?= .{1,16} \ (?:TO|AT)\ ) )?
    (?P<at> (?:AT|UNTIL)\ )?
    (?: (?P<part_before> AM|PM|NIGHT) \ (?:AT\ )? )?
    (?P<half_to> HALFTO\ )?
    (?<! [\d:\#.a-zA-Z] ) (?<! [a-z]- )                 # not inside a number, a name or a ticket
    (?P<hour> \d\d? )
    (?: (?P<separator> [:.] ) (?P<minute> \d\d ) (?: :\d\d )? )?
    (?! [\d%] | [.:/]\d )
    (?: \ (?P<unit> OCLOCK|HOURS )
        (?: \ (?P<past> [0-5]\d (?![\d:]) | \d (?=\ MINUTES) ) (?:\ MINUTES)? )?
    )?
    (?P<half> \ (?:AND\ )? HALF )?
    (?: \ (?P<part> AM|PM|NIGHT ) )?
    """,
    re.VERBOSE,
)
_RANGE_END = re.compile(
    r" ?(?:[-–—~〜]|TO|UNTIL) ?(?P<hour>\d\d?)(?:[:.]\d\d)?(?P<unit> OCLOCK)?(?: (?P<part>AM|PM|NIGHT))?"
)
# A number before a unit or a long word counts something: "at 3 sites".
_COUNTING = re.compile(r"[a-z]| (?:[a-z]{5}|MINUTES|DAY|MONTH|OF)")

_ZONE = re.compile(r" ?\(?(?:utc|gmt)(?:([+-])(1[0-4]|0?\d)(?::([0-5]\d))?)?\b")


def clock_time(marked: str, now: datetime) -> datetime | None:
    """The first clock time, or the start of the first range, unless it is on some other day."""
    for times, zone, end in _clocks(marked):
        return _on_its_day(times, marked[:end], marked[end:], now.astimezone(zone or now.tzinfo))
    return None


def clock_readings(marked: str) -> tuple[list[time], tzinfo | None]:
    """What the first clock time may mean, earliest first, and the zone that it states."""
    return next(((times, zone) for times, zone, _ in _clocks(marked)), ([], None))


def _clocks(marked: str) -> Iterator[tuple[list[time], tzinfo | None, int]]:
    for clock in _CLOCK.finditer(marked):
        end = _RANGE_END.match(marked, clock.end())
        if not clock["replaced"] and _is_clock(clock, end) and (times := _readings(clock, end)):
            yield times, _stated_zone(marked, (end or clock).end()), clock.end()


def end_of_day(marked: str, now: datetime) -> datetime | None:
    """When something is due "by end of day" or "tonight"."""
    closing = CLOSING.hour if now.hour < CLOSING.hour or "TOMORROW" in marked else 24
    timed = marked.replace("CLOSING", f"{closing}:00").replace("TODAY NIGHT", "TODAY 24:00")
    return None if timed == marked else clock_time(timed, now)


def _is_clock(clock: re.Match[str], end: re.Match[str] | None) -> bool:
    """Tells "at 3" from "at 3 sites", and "14 h" from "2 hours"."""
    if clock["separator"] == ":" or clock["part"] or clock["part_before"] or clock["half_to"]:
        return True
    if clock["unit"]:
        return clock["unit"] == "OCLOCK" or bool(clock["at"] or clock["past"])
    if end and (end["part"] or end["unit"]):
        return True
    return bool(clock["at"]) and not _COUNTING.match(clock.string, clock.end())


def _readings(clock: re.Match[str], end: re.Match[str] | None) -> list[time]:
    """The times that it may mean, earliest first."""
    hour = int(clock["hour"])
    minute = int(clock["minute"] or clock["past"] or (30 if clock["half"] or clock["half_to"] else 0))
    if clock["half_to"]:
        hour = abs(hour - 1) or 12
    if hour > 24 or minute > 59:
        return []
    part = clock["part"] or clock["part_before"] or _part_from_range(hour, end)
    if minute == 0 and (hour == 24 or (hour == 12 and part == "NIGHT")):
        return [END_OF_DAY]
    if part and 1 <= hour <= 12:
        hours = [hour % 12 + (0 if part == "AM" else 12)]
    elif hour >= 12 or clock["hour"].startswith("0"):
        hours = [hour % 24]
    else:
        hours = [hour + 12] if hour < _EARLIEST_BARE_HOUR else [hour, hour + 12]
    return [time(each, minute) for each in hours]


def _part_from_range(hour: int, end: re.Match[str] | None) -> str:
    """The start of "2-3pm" is in the afternoon, and that of "11-1pm" in the morning."""
    if end is None or not end["part"]:
        return ""
    crosses_twelve = hour % 12 > int(end["hour"]) % 12
    return "AM" if (end["part"] == "AM") != crosses_twelve else "PM"


def _stated_zone(marked: str, position: int) -> tzinfo | None:
    found = _ZONE.match(marked, position)
    if found is None:
        return None
    sign, hours, minutes = found.groups("0")
    shift = timedelta(hours=int(hours), minutes=int(minutes))
    return timezone(-shift if sign == "-" else shift)


def _on_its_day(times: list[time], before: str, after: str, now: datetime) -> datetime | None:
    today = now.date()
    named = named_days(before, after, today)
    days = [today + timedelta(days=shift) for shift in (-1, 0, 1)] if named is None else named
    moments = [datetime.combine(day, each, now.tzinfo) for day in days for each in times]
    last_passed = [moment for moment in moments if moment <= now][-1:]
    if last_passed and "STARTED" in before:
        return last_passed[0]
    current = [moment for moment in moments if moment >= now - _JUST_PASSED]
    if named is None:
        current = [moment for moment in current if moment.date() <= today or moment - now <= _OVERNIGHT]
    return next(iter(current + last_passed), None)
