"""A length of time or a moment, as the user types it: "1h30m", "tomorrow", "monday 9:00"."""

import re
from datetime import date, datetime, time, timedelta, tzinfo

from omadigest.api.errors import BadInputError
from omadigest.core.records.base import Instant
from omadigest.core.wording import cut

_MINUTES_IN = {"w": 7 * 24 * 60, "d": 24 * 60, "h": 60, "m": 1, "s": 1 / 60}
_PART = re.compile(
    r"(\d{1,6}(?:\.\d+)?) ?(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?|$) ?"
)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_HOURS = {"morning": 9, "noon": 12, "afternoon": 14, "evening": 18, "tonight": 20}
_CLOCK = re.compile(
    rf"(?:^| )(?:at )?(?:(?P<word>{'|'.join(_HOURS)})"
    r"|(?P<hour>\d\d?)(?::(?P<minute>\d\d))? ?(?P<part>[ap]m)?)(?: |$)"
)


def typed_minutes(text: str) -> float | None:
    """A number with no unit counts minutes."""
    words = " ".join(text.lower().split()).removeprefix("in ")
    if _PART.sub("", words):
        return None
    return sum(float(count) * _MINUTES_IN[unit[:1] or "m"] for count, unit in _PART.findall(words)) or None


def typed_moment(text: str, now: Instant, zone: tzinfo) -> Instant:
    """A day with no time means its morning, and a time with no day its next occurrence."""
    if not text.strip().isdigit() and (minutes := typed_minutes(text)):
        return now + minutes * 60
    try:
        moments = [moment.timestamp() for moment in _moments(text, datetime.fromtimestamp(now, zone))]
        return next((moment for moment in moments if moment > now), moments[-1])
    except (ValueError, OverflowError):
        raise BadInputError(
            f"“{cut(text, 40)}” is not a time. Write it like 50m, 1h30m, 3d, tomorrow or “monday 9:00”."
        ) from None


def _moments(text: str, now: datetime) -> list[datetime]:
    if re.fullmatch(r"\d{4}-\d\d-\d\dT.+", text):
        moment = datetime.fromisoformat(text)
        return [moment if moment.tzinfo else moment.replace(tzinfo=now.tzinfo)]
    words = " ".join(text.lower().replace(",", " ").split())
    clock = _CLOCK.search(words)
    day = _CLOCK.sub(" ", words, count=1).strip()
    if not clock and not day:
        raise ValueError
    at = _time(clock) if clock else time(_HOURS["morning"])
    return [datetime.combine(each, at, now.tzinfo) for each in _days(day, now.date(), timed=bool(clock))]


def _time(clock: re.Match[str]) -> time:
    if clock["word"]:
        return time(_HOURS[clock["word"]])
    hour = int(clock["hour"])
    if clock["part"] and 1 <= hour <= 12:
        hour = hour % 12 + (12 if clock["part"] == "pm" else 0)
    return time(hour, int(clock["minute"] or 0))


def _days(words: str, today: date, *, timed: bool) -> list[date]:
    """Those that it may mean, earliest first."""
    shifts = {"": [0, 1], "today": [0], "this": [0], "tomorrow": [1], "next week": [7 - today.weekday()]}
    name = words.removeprefix("next ").removeprefix("on ")
    for number, weekday in enumerate(_WEEKDAYS):
        if len(name) >= 3 and weekday.startswith(name):
            ahead = (number - today.weekday()) % 7
            shifts[words] = [ahead] if ahead else [0, 7] if timed and "next" not in words else [7]
    if words in shifts:
        return [today + timedelta(days=shift) for shift in shifts[words]]
    return [date.fromisoformat(words)]
