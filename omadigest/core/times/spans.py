"""The moment at which a span of marks runs out: "WEEKDAY5 3 PM", "THE 14 DAY", "NEXT WEEKEND"."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from omadigest.core.times.clocks import CLOSING, END_OF_DAY, clock_readings
from omadigest.core.times.days import DATE
from omadigest.core.times.events import lead_time

_PART = (
    r"(?:\b(?:AT|UNTIL|THE|OF|NEXT|WEEK|WEEKEND|MONTHEND|TODAY|TOMORROW|ELSEWHEN|WEEKDAY\d|MONTH\d*|DAY|CLOSING"
    r"|AM|PM|NIGHT|OCLOCK|HALFTO|HALF|IN|LEFT|MINUTES|HOURS|DAYS|WEEKS)\b"
    r"|(?<![a-z#\d-])\d\d?\.(?:0?[1-9]|1[0-2])\.(?= TASK)"  # "bis 14.03. schicken"
    r"|(?<![a-z#\d-])\d+(?:[:./-]\d+)*(?:\.(?= ?(?:MONTH|[a-z])|$))?|\(?utc(?:[+-]\d\d?)?\)?)"
)
SPAN = re.compile(
    rf"{_PART}(?:(?: |(?<=DAY\d) ?, | ?, (?=\d{{4}}|\d\d?:|AT)|(?<=MONTH\d) \. ){_PART}){{0,11}}"
)

_BARE_DAY = re.compile(r"THE (\d\d?)\b(?![:./-]\d| (?:DAY|OF|MONTH|AM|PM|OCLOCK)|\. MONTH)\.?")
_UNDOTTED = re.compile(r"(?<=THE )\d\d?\.\d\d?(?![\d.])")
_NUMBER_START = re.compile(r"\b(?=(?:HALFTO )?\d)")
_YEAR = re.compile(r"\b20\d\d\b")
_MORNING, _NOON, _LATE = time(9), time(12), time(21)
_FRIDAY = 5
# A date without a year is the nearest one, but hardly one from long ago.
_LATELY = timedelta(days=45)


def last_moment(span: str, now: datetime, *, early: bool, past: bool) -> datetime | None:
    """`early` is for "before Friday", which ends as that day's work begins, and `past` for "was due"."""
    if "ELSEWHEN" in span:
        return None
    if seconds := lead_time(span):
        is_days = "DAYS" in span or "WEEKS" in span
        if not is_days:
            return datetime.fromtimestamp(now.timestamp() + seconds, now.tzinfo)
        return _on_day((now + timedelta(seconds=seconds)).date(), span, now, early=False)
    span = _BARE_DAY.sub(r"\1 DAY", _UNDOTTED.sub(r"\g<0>.", span))
    dated = DATE.search(span)
    day = _date(dated, span, now.date(), past=past) if dated else _named_day(span, now.date(), past=past)
    if dated and day is None:
        return None
    rest = _YEAR.sub("", DATE.sub("", span, count=1))
    times, zone = clock_readings(_NUMBER_START.sub("AT ", rest, count=1))
    if not times:
        is_today = day is None and re.search("CLOSING|NIGHT", span)
        day = now.date() if is_today else day
        return _on_day(day, span, now, early=early) if day else None
    if re.search("PM|NIGHT", rest):
        times = times[-1:]
    return _at(times, day, now.astimezone(zone or now.tzinfo), past=past)


def _at(times: list[time], day: date | None, now: datetime, *, past: bool) -> datetime:
    """ "By 11" said at noon means tomorrow morning, and not tonight."""
    likely = [each for each in times if each <= _LATE] or times
    moments = [datetime.combine(day or now.date(), each, now.tzinfo) for each in likely]
    if past:
        return moments[0]
    return next((each for each in moments if each > now), moments[0] + timedelta(days=day is None))


def _on_day(day: date, span: str, now: datetime, *, early: bool) -> datetime:
    if "NIGHT" in span:
        ends = [END_OF_DAY]
    elif "AM" in span or (early and not re.search("PM|CLOSING|WEEKEND|MONTHEND", span)):
        ends = [_MORNING, _NOON, CLOSING, END_OF_DAY]
    else:
        ends = [CLOSING, END_OF_DAY]
    moments = [datetime.combine(day, each, now.tzinfo) for each in ends]
    return next((each for each in moments if each > now), moments[0])


def _named_day(span: str, today: date, *, past: bool) -> date | None:
    is_next = "NEXT" in span
    if "MONTHEND" in span:
        month = _month_after(today, int(is_next))
        return month.replace(day=monthrange(month.year, month.month)[1])
    if "TODAY" in span or "TOMORROW" in span:
        return today + timedelta(days="TOMORROW" in span)
    if weekday := re.search(r"WEEKDAY(\d)", span):
        ahead = int(weekday[1]) - today.isoweekday()
        return today + timedelta(days=ahead + 7 if is_next else -(-ahead % 7) if past else ahead % 7)
    if "WEEKEND" in span:
        return today + timedelta(days=max(0, _FRIDAY - today.isoweekday() + 7 * is_next))
    return today + timedelta(days=7 - today.weekday()) if is_next and "WEEK" in span else None


def _month_after(today: date, shift: int) -> date:
    years, month = divmod(today.month - 1 + shift, 12)
    return date(today.year + years, month + 1, 1)


def _date(found: re.Match[str], span: str, today: date, *, past: bool) -> date | None:
    number = int(found["iso_day"] or found["day_after"] or found["first"])
    month = found["iso_month"] or found["month_before"] or found["month_after"]
    years = [int(year) for year in _YEAR.findall(span)] or [today.year + shift for shift in (-1, 0, 1)]
    if month:
        readings = [(year, int(month), number) for year in years]
    elif found["second"]:
        pair = number, int(found["second"])
        # 3月4日 and 4.3. have one order each, and 3/4 has both.
        orders = [pair] if "MONTH" in found[0] else [pair[::-1]] if "." in found[0] else [pair, pair[::-1]]
        readings = [(year, *order) for year in years for order in orders]
    else:
        months = (_month_after(today, shift) for shift in (-1, 0, 1, 2))
        readings = [(each.year, each.month, number) for each in months]
    days = []
    for reading in readings:
        with suppress(ValueError):
            days.append(date(*reading))
    coming = min((day for day in days if day >= today), default=None)
    gone = max((day for day in days if day <= today), default=None)
    is_far = coming is None or (gone is not None and today - gone < _LATELY < (coming - today) / 4)
    return (gone or coming) if past or is_far else coming
