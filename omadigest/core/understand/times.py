"""When a meeting starts or something is due.

Each language first rewrites its words into neutral marks, so "dans 5 min" and "in five minutes" both
become "IN 5 MINUTES". The patterns here read only those.
"""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

from omadigest.core import limits
from omadigest.core.records.base import Instant
from omadigest.core.understand import tokens
from omadigest.core.understand.languages import Spoken

# A clock time this far behind us has just passed. An older one means tomorrow, if that is as near.
_JUST_PASSED = timedelta(hours=3)
_OVERNIGHT = timedelta(hours=16)
# "At 3" is in the afternoon; "at 8" may be either.
_EARLIEST_BARE_HOUR = 7

_UNIT_SECONDS = {"DAYS": limits.DAY, "HOURS": limits.HOUR, "OCLOCK": limits.HOUR, "MINUTES": limits.MINUTE}
_AMOUNT = r"\d{1,3}(?:[.,]\d{1,2})?"
_SPAN = (
    rf"(?<![\d.,:A-Z]){_AMOUNT} (?:HALF )?(?:DAYS|HOURS|MINUTES)"
    r"(?: (?:AND )?(?:HALF|\d{1,2} (?:HOURS|MINUTES)|[0-5]\d(?![\d:])))?"
)
_LOOSE_SPAN = _SPAN.replace("DAYS|", "DAYS|OCLOCK|")  # French "dans 2 h" has the same h as "à 14 h"
_RELATIVE = re.compile(
    rf"(?P<lead>IN|BACK) (?P<led>{_LOOSE_SPAN}|\d\d?(?= ?(?:[!?\n]|[.,](?!\d)|$)))"
    rf"|(?P<span>{_SPAN}) (?P<tail>LEFT|AGO)"
)
_SPAN_PART = re.compile(rf"({_AMOUNT})( HALF)?(?: (DAYS|HOURS|OCLOCK|MINUTES))?((?: AND)? HALF)?")
_ISO = re.compile(
    r"(\d{4}-\d\d-\d\d) ?t? ?(\d\d:\d\d)(?::\d\d(?:\.\d{1,9})?)? ?(z\b|[+-]\d\d:?\d\d\b(?<=00|30|45))?"
)
_DAYPART = "AM|PM|NIGHT"
_CLOCK = re.compile(
    rf"(?P<old>FORMERLY (?=[^\n]{{1,16}} (?:TO|AT) ))?(?P<at>(?:AT|UNTIL) )?(?:(?P<early>{_DAYPART}) (?:AT )?)?"
    r"(?P<half_to>HALFTO )?(?<![\d:#.a-zA-Z])(?<![a-z]-)(?P<hour>\d\d?)"
    r"(?:(?P<colon>[:.])(?P<minute>\d\d)(?::\d\d)?)?(?![\d%]|[.:/]\d)"
    r"(?P<oclock> (?:OCLOCK|HOURS))?(?: (?P<past>[0-5]\d(?![\d:])|\d(?= MINUTES))(?: MINUTES)?| (?:AND )?(?P<half>HALF))?"
    rf"(?: (?P<late>{_DAYPART}))?"
)
_RANGE_END = re.compile(
    rf" ?(?:[-–—~〜]|TO|UNTIL) ?(?P<hour>\d\d?)(?:[:.]\d\d)?(?P<oclock> OCLOCK)?(?: (?P<late>{_DAYPART}))?"
)
# A number before a unit or a long word counts something: "at 3 sites".
_COUNTED = re.compile(r"[a-z]| (?:[a-z]{5}|MINUTES|DAY|MONTH|OF)")
_ZONE = re.compile(
    r" ?\(?(?:(?:utc|gmt) ?(?P<offset>[+-]\d\d?)?(?::(?P<minutes>[0-5]\d))?|(?P<name>[a-z]{2,4}))\b"
)
_ZONE_HOURS = {
    "pst": -8, "pdt": -7, "mst": -7, "mdt": -6, "cdt": -5, "est": -5, "edt": -4, "brt": -3,
    "bst": 1, "cet": 1, "cest": 2, "mez": 1, "mesz": 2, "eet": 2, "eest": 3, "jst": 9,
}  # fmt: skip
_DATE = re.compile(
    r"\d{4}[-/](?P<iso_month>\d\d?)[-/](?P<iso_day>\d\d?)"
    r"|(?<![\d:A-Z])(?P<first>\d\d?)(?:/|\.(?=\d\d?\.)| MONTH )(?P<second>\d\d?)(?![\d:])"
    r"|(?<![\d:A-Z])(?P<day_before>\d\d?)(?:\.| DAY)? (?:OF )?MONTH(?P<month_after>\d+)"
    r"|MONTH(?P<month_before>\d+)[ .]+(?P<day_after>\d\d?)(?![\d:])"
    r"|(?<![\d:A-Z])(?P<day_only>\d\d?) DAY\b"
)
_DAY = re.compile(r"TODAY|TOMORROW|ELSEWHEN|WEEKDAY\d")
_SENTENCE_END = re.compile(r"[!?;。]|(?<=[a-z]{3})\. ")


def event_time(text: str, spoken: Spoken, *, at: Instant, zone: tzinfo) -> Instant | None:
    """The time that the text gives, if it is within a day of `at`."""
    marked = tokens.without_addresses(tokens.fold(text))
    for language in spoken:
        marked = language.time.rewrite(marked)
    marked = re.sub(" +", " ", marked.replace("NOTHING", ""))
    now = datetime.fromtimestamp(at, zone)
    seconds = _relative(marked)
    if seconds is None and (moment := _iso(marked, zone) or _clock(marked, now)):
        seconds = moment.timestamp() - at
    if seconds is None or abs(seconds) > limits.EVENT_AHEAD:
        return None
    return at + seconds


def _relative(marked: str) -> float | None:
    found = _RELATIVE.search(marked)
    if found is None:
        return None
    seconds = sum(
        (float(amount.replace(",", ".")) + (0.5 if half or half_after else 0))
        * _UNIT_SECONDS[unit or "MINUTES"]
        for amount, half, unit, half_after in _SPAN_PART.findall(found["led"] or found["span"])
    )
    return -seconds if found["lead"] == "BACK" or found["tail"] == "AGO" else seconds


def _iso(marked: str, zone: tzinfo) -> datetime | None:
    found = _ISO.search(marked)
    if found is None:
        return None
    # In "09:00-10:00" the second time ends a range. An offset follows a T or seconds.
    is_stamp = "t" in found[0] or found[0].count(":") > 2 or found[3] == "z" or "+" in found[0]
    if not is_stamp:
        return None
    try:
        moment = datetime.fromisoformat(f"{found[1]}T{found[2]}{(found[3] or '').upper()}")
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)


def _clock(marked: str, now: datetime) -> datetime | None:
    for found in _CLOCK.finditer(marked):
        end = _RANGE_END.match(marked, found.end())
        if found["old"] or not _is_clock(found, end):
            continue
        if times := _readings(found, end):
            local = now.astimezone(_stated_zone(marked, (end or found).end()) or now.tzinfo)
            return _on_its_day(times, _sentence_around(marked, found), local)
    return None


def _is_clock(found: re.Match[str], range_end: re.Match[str] | None) -> bool:
    """Tells "at 3" from "at 3 sites", and "14 h" from "2 hours"."""
    if found["colon"] == ":" or found["late"] or found["early"] or found["half_to"]:
        return True
    if found["oclock"]:
        return bool(found["at"] or found["past"]) or found["oclock"] == " OCLOCK"
    if range_end and (range_end["late"] or range_end["oclock"]):
        return True
    return bool(found["at"]) and not _COUNTED.match(found.string, found.end())


def _readings(found: re.Match[str], range_end: re.Match[str] | None) -> list[time]:
    """The times that it may mean, earliest first."""
    hour = int(found["hour"])
    minute = int(found["minute"] or found["past"] or (30 if found["half"] or found["half_to"] else 0))
    if found["half_to"]:
        hour = hour - 1 or 12
    if not 0 <= hour <= 24 or minute > 59:
        return []
    if (hour, minute) == (24, 0) or (
        hour == 12 and not minute and "NIGHT" in (found["late"], found["early"])
    ):
        return [time(23, 59)]  # "by midnight" belongs to the day that it ends
    part = found["late"] or found["early"]
    if not part and range_end and range_end["late"]:
        crosses_noon = hour % 12 > int(range_end["hour"]) % 12
        part = "AM" if (range_end["late"] == "AM") != crosses_noon else "PM"
    if hour > 12 or hour == 0:
        hours = [hour % 24]
    elif part:
        hours = [hour % 12 + (0 if part == "AM" else 12)]
    elif found["hour"][0] == "0" or hour == 12:
        hours = [hour]
    else:
        hours = [hour + 12] if hour < _EARLIEST_BARE_HOUR else [hour, hour + 12]
    return [time(each, minute) for each in hours]


def _stated_zone(marked: str, position: int) -> tzinfo | None:
    found = _ZONE.match(marked, position)
    if found is None:
        return None
    if found["name"]:
        return timezone(timedelta(hours=_ZONE_HOURS[found["name"]])) if found["name"] in _ZONE_HOURS else None
    offset = found["offset"] or "+0"
    shift = timedelta(hours=int(offset), minutes=int(offset[0] + (found["minutes"] or "0")))
    return timezone(shift) if abs(shift) < timedelta(days=1) else UTC


def _sentence_around(marked: str, found: re.Match[str]) -> tuple[str, str]:
    """What comes before the time, and the rest of its sentence."""
    return marked[: found.end()], _SENTENCE_END.split(marked[found.end() :], maxsplit=1)[0]


def _on_its_day(times: list[time], around: tuple[str, str], now: datetime) -> datetime | None:
    before, after = around
    today = now.date()
    named = [*_days(before, today)][-1:] or [*_days(after, today)][:1]
    days = named or [today + timedelta(days=shift) for shift in (-1, 0, 1)]
    moments = [datetime.combine(day, each, now.tzinfo) for day in days if day for each in times]
    past = [moment for moment in moments if moment <= now][-1:]
    if past and "STARTED" in before:
        return past[0]
    current = [moment for moment in moments if moment >= now - _JUST_PASSED]
    if not named:
        current = [moment for moment in current if moment.date() <= today or moment - now <= _OVERNIGHT]
    return next(iter(current + past), None)


def _days(marked: str, today: date) -> Iterator[date | None]:
    """Each day that the text names: today, tomorrow, or None for any other. A date outranks a weekday."""
    near = (today, today + timedelta(days=1))
    if "ELSEWHEN WEEKDAY" in marked:
        yield None
    elif dates := [*_DATE.finditer(marked)]:
        for found in dates:
            yield next((day for day in near if _is_date(found, day)), None)
    else:
        known = {"TODAY": near[0], "TOMORROW": near[1], **{f"WEEKDAY{day.isoweekday()}": day for day in near}}
        yield from map(known.get, _DAY.findall(marked))


def _is_date(found: re.Match[str], day: date) -> bool:
    if found["day_only"]:
        return int(found["day_only"]) == day.day
    if found["first"]:  # Day and month come in either order; only one of them can be this near.
        return sorted((int(found["first"]), int(found["second"]))) == sorted((day.day, day.month))
    month = found["iso_month"] or found["month_after"] or found["month_before"]
    return (int(month), int(found["iso_day"] or found["day_before"] or found["day_after"])) == (
        day.month,
        day.day,
    )
