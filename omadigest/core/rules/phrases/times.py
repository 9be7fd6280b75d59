"""Gives a meaning to the times that `grammar.toml` describes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import pairwise
from typing import Any

from omadigest.core.documents import DocumentError
from omadigest.core.records.base import Instant, record
from omadigest.core.records.rule import Period, Weekday
from omadigest.core.rules.periods import (
    DAY_STARTS,
    WEEK,
    WEEKEND,
    WORKDAYS,
    hours_between,
    minutes_of,
    opposite,
)
from omadigest.core.rules.phrases.vocabulary import JOINS, Role, Token

_NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "couple": 2, "three": 3, "few": 3, "four": 4, "five": 5}
_NUMBERS |= {"six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10, "eleven": 11, "twelve": 12}
_NUMBERS |= {
    "fifteen": 15,
    "twenty": 20,
    "thirty": 30,
    "forty": 40,
    "forty five": 45,
    "sixty": 60,
    "ninety": 90,
}
_FRACTIONS = {"half": 0.5, "quarter": 0.25, "a quarter": 0.25}
_MINUTES = {"mo": 43_200, "m": 1, "h": 60, "d": 1440, "w": 10_080, "f": 20_160}
_PARTS = {"morning": (6, 12), "lunch": (12, 13), "afternoon": (12, 18), "evening": (18, 6), "night": (22, 7)}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WORK = Period(days=WORKDAYS, hours="09:00-17:00")
_NOON = 12 * 60
_PART_OF_DAY = re.compile("|".join(_PARTS))
_SPAN = re.compile(r"(?:from |between )?\d\S* (?:[ap]m )?(?:to |and |until )?\d\S*(?: [ap]m)?")
_UNTIL_CLOCK = re.compile(r"until (\d\d?(?:[:.]\d\d)?(?: ?[ap]m)?|noon|midday)")


@record
class SaidTime:
    words: int
    when: Period | None = None
    until: Instant | None = None


def read_time(words: Sequence[str], grammar: Mapping[str, Any], now: datetime) -> SaidTime | None:
    """The longest time that the words start with."""
    text, parts = " ".join(words) + " ", tuple(grammar["time_parts"].items())
    tried = ((kind, _compiled(form, parts).match(text)) for kind, form in grammar["times"].items())
    fitting = [(kind, found) for kind, found in tried if found]
    if not fitting:
        return None
    kind, found = max(fitting, key=lambda each: each[1].end())
    said = {name: value or "" for name, value in found.groupdict().items()}
    try:
        when, until = _meaning(kind, said, now)
        if when and when.hours:
            minutes_of(when.hours)
    except (ValueError, DocumentError):
        return None
    return SaidTime(words=len(found[0].split()), when=when, until=until.timestamp() if until else None)


@lru_cache(maxsize=32)
def _compiled(form: str, parts: tuple[tuple[str, str], ...]) -> re.Pattern[str]:
    for name, part in reversed(parts):
        form = form.replace(f"{{{name}}}", f"(?:{part})")
    return re.compile(f"(?:{form}) ")


def _meaning(kind: str, said: Mapping[str, str], now: datetime) -> tuple[Period | None, datetime | None]:
    if kind == "duration":
        count = said["count"] or "1"
        amount = _FRACTIONS.get(count) or _NUMBERS.get(count) or float(count)
        amount += 0.5 * bool(said["half"]) + int(said["minutes"] or 0) / 60
        minutes = next(size for unit, size in _MINUTES.items() if said["unit"].startswith(unit))
        return None, now + timedelta(minutes=amount * minutes)
    if kind == "briefly":
        return None, now + timedelta(hours=1)
    if kind == "until":
        return None, _moment(said, now)
    if kind == "this":
        return _this(said["span"], now)
    if kind == "days":
        return Period(days=_days(said["days"])), None
    if kind in ("at_work", "off_work"):
        return _WORK if kind == "at_work" else opposite(_WORK), None
    return Period(hours=hours_between(*_hours(kind, said))), None


def _hours(kind: str, said: Mapping[str, str]) -> tuple[int, int]:
    if kind == "part":
        start, end = _part(said["part"])
        return start * 60, end * 60
    if kind == "before":
        return 0, _clock(said["end"].replace("work", "9").replace("lunch", "12"), pm_below=7)
    if kind == "after":
        start = _clock(said["start"], pm_below=12)
        # Who says "after 10pm" does not mean it to end at midnight.
        return start, 6 * 60 if not 6 * 60 <= start < 17 * 60 else 0
    start, end = _clock(said["start"], pm_below=7), _clock(said["end"], pm_below=0)
    if said["end"].isdecimal() and end < start < end + _NOON:
        end += _NOON
    if said["start"].isdecimal() and said["end"].endswith("am") and end < start < _NOON:
        start += _NOON
    return (end, start) if said["outside"] else (start, end)


def _part(words: str) -> tuple[int, int]:
    return next(hours for name, hours in _PARTS.items() if name in words)


def _clock(words: str, *, pm_below: int) -> int:
    """Minutes since midnight. A bare hour below `pm_below` is taken for the afternoon's."""
    words = str(_NUMBERS.get(words, words))
    found = re.match(r"(\d+)(?:[:.](\d\d))? ?([ap]m)?", words)
    if found is None:
        return 0 if words == "midnight" else _NOON
    hour, minute = int(found[1]), int(found[2] or 0)
    if hour > (12 if found[3] else 24) or minute > 59:
        raise ValueError
    if found[3]:
        hour = hour % 12 + 12 * (found[3] == "pm")
    elif 0 < hour < pm_below and found[1][0] != "0" and not (found[2] and hour > 9):
        hour += 12
    return hour * 60 + minute


def _days(words: str) -> tuple[Weekday, ...]:
    if words in ("day", "daily"):
        return WEEK
    if "weekend" in words:
        return WEEKEND
    named = [WEEK.index(Weekday(word[:3])) for word in words.split() if word[:3] in WEEK]
    if not named:
        return WORKDAYS
    return tuple(WEEK[(named[0] + step) % 7] for step in range((named[-1] - named[0]) % 7 + 1))


def _midnight(now: datetime, days: int) -> datetime:
    return now.replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=days)


def _this(span: str, now: datetime) -> tuple[Period | None, datetime | None]:
    if span in ("week", "weekend"):
        return Period(days=WEEKEND) if span == "weekend" else None, _midnight(now, 7 - now.weekday())
    if span == "month":
        return None, (_midnight(now, 0).replace(day=1) + timedelta(days=32)).replace(day=1)
    if span == "tomorrow" or span[:3] in WEEK:
        ahead = 1 if span == "tomorrow" else (WEEK.index(Weekday(span[:3])) - now.weekday()) % 7
        return Period(days=(WEEK[(now.weekday() + ahead) % 7],)), _midnight(now, ahead + 1)
    if span in ("day", "today"):
        return None, _midnight(now, 1)
    start, end = _part("evening" if "night" in span else span)
    until = _midnight(now, 0) + timedelta(hours=end)
    is_on = start <= now.hour or now.hour < end < start
    when = None if is_on else Period(hours=hours_between(start * 60, end * 60))
    return when, until if until > now else until + timedelta(days=1)


def _moment(said: Mapping[str, str], now: datetime) -> datetime:
    day, clock, part = said["day"], said["clock"] or said["early"], said["part"]
    minute = _clock(clock, pm_below=7) if clock else _part(part)[0] * 60 if part else DAY_STARTS
    if said["after"] and part.startswith("lunch"):
        minute = _PARTS["lunch"][1] * 60
    if not clock and part in ("", "morning"):
        minute = 24 * 60 if said["through"] else DAY_STARTS
    if day[:4].isdecimal():
        date = datetime.strptime(day, "%Y %m %d").replace(tzinfo=now.tzinfo)
    elif number := re.search(r"\d+", day):
        month = next((at for at, name in enumerate(_MONTHS, 1) if name in day), None)
        ahead = (_midnight(now, days) for days in range(367))
        dates = [each for each in ahead if each.day == int(number[0]) and month in (None, each.month)]
        if not dates:
            raise ValueError
        date = dates[0]
    elif day in ("", "today", "tomorrow"):
        date = _midnight(now, int(day == "tomorrow"))
    else:
        weekday = WEEK.index(Weekday("mon" if day == "next week" else _days(day)[0]))
        date = _midnight(now, (weekday - now.weekday() - 1) % 7 + 1)
    moment = date + timedelta(minutes=minute)
    if moment > now or day:
        return moment
    is_tonight = clock.isdecimal() and minute < _NOON and now < moment + timedelta(hours=12)
    return moment + timedelta(hours=12 if is_tonight else 24)


def combined(tokens: Sequence[Token]) -> tuple[Period | None, Instant | None]:
    """All the times among the tokens, as one. Any that does not fit in is doubted."""
    when: Period | None = None
    until: Instant | None = None
    is_listed = False
    _join_repeats(tokens)
    for token in tokens:
        if token.role is not Role.TIME:
            is_listed = token.role in JOINS or (is_listed and token.role is Role.IN)
            continue
        if token.until is not None:
            token.doubted |= until is not None
            until = min(token.until, until or token.until)
        if token.when:
            both = _both(when, token.when, is_listed=is_listed) if when else token.when
            token.doubted |= both is None
            when = both or when
    if when and when.days == WEEK:
        when = replace(when, days=()) if when.hours else None
    return when, until


def _join_repeats(tokens: Sequence[Token]) -> None:
    """Days in a list are one time. Beside a time that repeats, "until 11" repeats too."""
    times = [token for token in tokens if token.role is Role.TIME]
    repeating = [token for token in times if token.when and token.until is None]
    for other, one in pairwise(repeating[::-1]):
        if one.when and other.when and not (one.when.hours or other.when.hours):
            one.when, other.when = Period(days=(*one.when.days, *other.when.days)), None
    for part, span in pairwise(repeating):
        if _PART_OF_DAY.search(part.phrase) and _SPAN.fullmatch(span.phrase):
            _pin_down(part, span)
    for token in times if repeating else ():
        if clock := _UNTIL_CLOCK.fullmatch(token.phrase):
            mornings = [each for each in repeating if "morning" in each.phrase]
            if any(each.when and each.when.hours for each in repeating if each not in mornings):
                return
            for morning in mornings:
                morning.when = None
            token.until, token.when = None, Period(hours=hours_between(0, _clock(clock[1], pm_below=7)))


def _pin_down(part: Token, span: Token) -> None:
    """ "In the evening from 7 to 10" is one time, and its part of the day says which 7 is meant."""
    if not (span.when and span.when.hours):
        return
    (first, last), (start, end) = _part(part.phrase), minutes_of(span.when.hours)
    day = 2 * _NOON
    for shift in (0,) if re.search(r"\d ?[ap]m", span.phrase) else (0, _NOON):
        if (start + shift - first * 60) % day < (last - first) * 60 % day:
            hours = hours_between((start + shift) % day, (end + shift) % day)
            part.when, span.when = None, Period(hours=hours)
            return


def _both(one: Period, other: Period, *, is_listed: bool) -> Period | None:
    if one.outside or other.outside:
        wider, rest = (one, other) if one.outside else (other, one)
        return wider if is_listed and rest == Period(days=WEEKEND) else None
    if not (one.hours or other.hours):
        return Period(days=(*one.days, *other.days))
    if one.hours and other.hours and not (one.days or other.days):
        # "Before 9 and after 6"
        early, late = sorted((minutes_of(one.hours), minutes_of(other.hours)))
        return Period(hours=hours_between(late[0], early[1])) if early[0] == 0 else None
    days, hours = (one, other) if one.days else (other, one)
    if days.hours or hours.days:
        return None
    if is_listed:
        return Period(days=opposite(days).days, hours=opposite(hours).hours, outside=True)
    return Period(days=days.days, hours=hours.hours)
