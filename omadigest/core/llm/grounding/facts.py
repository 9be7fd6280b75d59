"""The addresses, times and numbers in a text, each in one spelling."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime, tzinfo
from enum import Enum, auto
from typing import Self

from omadigest.core.llm.grounding.vocabulary import COUNTING_WORDS, DATE_WORDS, MONTHS, TIME_WORDS, WEEKDAYS
from omadigest.core.records.base import Instant, record
from omadigest.core.text.tokens import fold

_RUN = "[a-z0-9_.+@-]"
# Also takes handles, and names of files and units, which must be as true as any link.
_ADDRESS = re.compile(
    rf"(?<!{_RUN})(?:[a-z][a-z0-9+]{{1,15}}://[!-~]+|(?={_RUN}*?[.@][a-z][a-z0-9_-]){_RUN}++(?:[/?][!-~]*)?)"
)
_CLOCK = re.compile(
    r"(?<![\d.])(?<!\d:)(?P<hour>[01]?\d|2[0-3])"
    r"(?:[:.h](?P<minute>[0-5]\d)(?=\s?[ap]\.?m)|[:h](?P<plain>[0-5]\d)(?::[0-5]\d)?(?!\d)|(?=\s?[ap]\.?m\b))"
    r"(?:\s?(?P<half>[ap])\.?m\b)?"
)
# Digits in groups are one number, so a phone number cannot be put together from innocent parts.
_NUMBER = re.compile(r"\d+(?:(?:[.,:/-]|\)? \(?(?=\d{3}))\d+)*")
_THOUSANDS = re.compile(r"\d{1,3}(?:[., ]\d{3})+")
_WORD = re.compile(r"[a-z]+")
_UNSPACED_TIMES = re.compile("|".join(word for word in TIME_WORDS if not word.isascii()))
_DATE_WORD = re.compile(r"(?<=\d )(?:mar|may)\b|\b(?:mar|may|sat|sun)(?=,? \d)")
_COUNT = re.compile(
    r"\b(?:(?P<twice>twice)|(?P<count>\d+(?=\D)|[a-z]+)(?:st|nd|rd|th)? (?:new |more |earlier )?"
    r"(?:(?P<messages>message|notification|update)|failure|time)s?)\b"
)


class Counted(Enum):
    MESSAGES = auto()
    FAILURES = auto()


@record
class Facts:
    addresses: frozenset[str] = frozenset()
    times: frozenset[frozenset[str]] = frozenset()
    """Each with all its readings: 3:00 may be 03:00 or 15:00."""
    numbers: frozenset[str] = frozenset()
    parts: frozenset[str] = frozenset()
    """The runs of digits in its dates, links and long numbers, which may be quoted alone."""

    def __or__(self, other: Self) -> "Facts":
        return Facts(
            addresses=self.addresses | other.addresses,
            times=self.times | other.times,
            numbers=self.numbers | other.numbers,
            parts=self.parts | other.parts,
        )

    def without(self, *times: str) -> "Facts":
        return replace(self, times=self.times - _times(*times))

    def has_time(self, readings: frozenset[str]) -> bool:
        return any(not readings.isdisjoint(time) for time in self.times)


def _times(*names: str) -> frozenset[frozenset[str]]:
    return frozenset(frozenset({name}) for name in names)


OF_THE_PAST = Facts(times=_times("week"))
"""What an entry that cites memory may say: "again this week"."""


def read(text: str) -> Facts:
    plain = _plain(text)
    prose = _ADDRESS.sub(" ", plain)
    addresses = {form for found in _ADDRESS.findall(plain) for form in _forms(found)}
    times = {_readings(found) for found in _CLOCK.finditer(prose)}
    prose = _CLOCK.sub(" ", prose)
    said = [*_WORD.findall(prose), *_UNSPACED_TIMES.findall(prose)]
    named = [TIME_WORDS[word] for word in said if word in TIME_WORDS]
    named += [DATE_WORDS[word] for word in _DATE_WORD.findall(prose)]
    numbers = {_number(found) for found in _NUMBER.findall(prose)}
    return Facts(
        addresses=frozenset(addresses),
        times=_times(*named) | times,
        numbers=frozenset(numbers | {str(COUNTING_WORDS[word]) for word in said if word in COUNTING_WORDS}),
        parts=frozenset(_number(digits) for digits in re.findall(r"\d+", _CLOCK.sub(" ", plain))),
    )


def of_events(events: Iterable[Instant], now: Instant, zone: tzinfo) -> Facts:
    """The ways to say when these take place."""
    facts, today = Facts(), datetime.fromtimestamp(now, zone).date()
    for event in events:
        at = datetime.fromtimestamp(event, zone)
        names = [f"{at:%H:%M}", WEEKDAYS[at.weekday()], MONTHS[at.month - 1]]
        names += {-1: ["yesterday"], 0: ["today"], 1: ["tomorrow"]}.get((at.date() - today).days, [])
        names += [_part_of_day(at.hour)]
        facts |= Facts(times=_times(*names), numbers=frozenset({f"{at:%Y-%m-%d}"}))
    return facts


def _part_of_day(hour: int) -> str:
    return "morning" if hour < 12 else "afternoon" if hour < 18 else "evening"


def without_counts(text: str, true_counts: Mapping[Counted, set[int]]) -> str:
    """The text without "3 messages" and "third failure", where those are right."""

    def drop_if_true(found: re.Match[str]) -> str:
        word = found["count"] or found["twice"]
        count = word if word.isdecimal() else str(COUNTING_WORDS.get(word))
        kind = Counted.MESSAGES if found["messages"] else Counted.FAILURES
        return " " if count in map(str, true_counts[kind]) else found[0]

    return _COUNT.sub(drop_if_true, _plain(text))


def without_addresses(text: str) -> str:
    return re.sub(_ADDRESS.pattern, " ", text, flags=re.IGNORECASE)


def _plain(text: str) -> str:
    """Folded, with the digits of every script as ASCII ones."""
    folded = fold(text)
    return folded if folded.isascii() else re.sub(r"\d", lambda d: str(unicodedata.digit(d[0])), folded)


def _forms(found: str) -> tuple[str, str]:
    """An address, and its host, which may stand for it."""
    address = found.rstrip(".,;:!?)]'\"/").rpartition("://")[2].removeprefix("www.")
    return address, re.split(r"[/?#]", address)[0]


def _readings(clock: re.Match[str]) -> frozenset[str]:
    hour, minute = int(clock["hour"]), clock["minute"] or clock["plain"] or "00"
    if clock["half"]:
        hours = [hour % 12 + (12 if clock["half"] == "p" else 0)]
    else:
        hours = [hour, hour + 12] if hour < 12 and not clock["hour"].startswith("0") else [hour]
    return frozenset(f"{each:02}:{minute}" for each in hours)


def _number(digits: str) -> str:
    bare = re.sub(r"\D", "", digits) if _THOUSANDS.fullmatch(digits) else digits
    return (bare.lstrip("0") or "0") if bare.isdecimal() else bare
