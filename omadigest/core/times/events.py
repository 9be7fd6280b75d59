"""When a meeting starts or something is due.

Each language first rewrites its words into neutral marks, so "dans 5 min" and "in five minutes" both
become "IN 5 MINUTES". The patterns here, in clocks.py and in days.py read only such marked text.
"""

import re
from collections.abc import Iterable
from datetime import datetime, tzinfo

from omadigest.core import limits
from omadigest.core.records.base import Instant
from omadigest.core.text import tokens
from omadigest.core.text.languages import Spoken
from omadigest.core.text.time_words import TimeWords
from omadigest.core.times.clocks import clock_time, end_of_day
from omadigest.core.times.versions import without_versions
from omadigest.core.times.zones import with_offsets

# French "dans 2 h" has the same h as "à 14 h", so after IN or BACK an OCLOCK counts hours.
_UNITS = {
    "WEEKS": 7 * limits.DAY,
    "DAYS": limits.DAY,
    "HOURS": limits.HOUR,
    "OCLOCK": limits.HOUR,
    "MINUTES": limits.MINUTE,
}
_AMOUNT = r"(?<![\d.,:A-Z])\d{1,5}(?:[.,]\d{1,2})?"
_REST = r"(?: (?:AND )?(?:HALF|\d{1,2} (?:DAYS|HOURS|MINUTES)|[0-5]\d(?![\d:])))?"
_SPAN_AFTER_WORD = rf"{_AMOUNT} (?:HALF )?(?:WEEKS|DAYS|HOURS|OCLOCK|MINUTES){_REST}"
_SPAN_BEFORE_WORD = rf"{_AMOUNT} (?:HALF )?(?:WEEKS|DAYS|HOURS|MINUTES){_REST}"
_BARE_MINUTES = r"\d\d?(?= ?(?:[!?\n]|[.,](?!\d)|$))"
_RELATIVE = re.compile(
    rf"(?:IN|BACK) (?:{_SPAN_AFTER_WORD}|{_BARE_MINUTES})|{_SPAN_BEFORE_WORD} (?:LEFT|AGO)"
)
_SPAN_PART = re.compile(rf"({_AMOUNT})( HALF)?(?: (WEEKS|DAYS|HOURS|OCLOCK|MINUTES))?((?: AND)? HALF)?")

# Only a T or seconds make a timestamp: in "2026-03-10 09:00-10:00" the second time ends a range.
_TIMESTAMP = re.compile(
    r"(\d{4}-\d\d-\d\d)(?:t| (?=\d\d:\d\d(?::|z|\+)))(\d\d:\d\d)(?::\d\d(?:\.\d{1,9})?)?"
    r" ?(z\b|[+-]\d\d:?\d\d\b|utc)?"
)


def marked_text(text: str, languages: Iterable[TimeWords], now: datetime) -> str:
    marked = tokens.without_addresses(tokens.fold(with_offsets(text, now.date())))
    marked = without_versions(marked, now.year)
    for words in languages:
        marked = words.rewrite(marked)
    return re.sub(" +", " ", marked.replace("NOTHING", ""))


def lead_time(marked: str) -> float | None:
    """The seconds that "in 5 minutes" or "an hour ago" lie ahead."""
    relative = _RELATIVE.search(marked)
    return _seconds_ahead(relative[0]) if relative else None


def event_time(
    text: str, spoken: Spoken, *, at: Instant, zone: tzinfo, is_due: bool, is_reminder: bool = False
) -> Instant | None:
    """The time that the text gives, if it is within a day of `at`. A reminder's lead time may be longer."""
    now = datetime.fromtimestamp(at, zone)
    marked = marked_text(text, (language.time for language in spoken), now)
    if (seconds := lead_time(marked)) is not None:
        if is_reminder and 0 < seconds <= limits.DUE_AHEAD:
            return at + seconds
        event_at = at + seconds
    elif (
        moment := _timestamp(marked, zone) or clock_time(marked, now) or (is_due and end_of_day(marked, now))
    ):
        event_at = moment.timestamp()
    else:
        return None
    return event_at if abs(event_at - at) <= limits.EVENT_AHEAD else None


def _seconds_ahead(relative: str) -> float:
    seconds = 0.0
    for amount, half, unit, half_after in _SPAN_PART.findall(relative):
        count = float(amount.replace(",", ".")) + (0.5 if half or half_after else 0)
        seconds += count * _UNITS[unit or "MINUTES"]
    return -seconds if relative.startswith("BACK") or relative.endswith("AGO") else seconds


def _timestamp(marked: str, zone: tzinfo) -> datetime | None:
    found = _TIMESTAMP.search(marked)
    if found is None:
        return None
    day, clock, offset = found.groups("")
    try:
        moment = datetime.fromisoformat(f"{day}T{clock}{'Z' if offset.isalpha() else offset}")
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)
