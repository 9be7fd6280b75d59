"""A program that lists a calendar's occurrences. A hostile rule can take any time and memory to expand."""

import json
import os
import re
import resource
import sys
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta, tzinfo
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import icalendar
import recurring_ical_events

from omadigest.adapters.sources.calendar.events import describe, is_wanted
from omadigest.adapters.sources.calendar.occurrence import Expansion, Occurrence, Query
from omadigest.core import limits
from omadigest.core.wording import counted

# Floating times and whole days are compared in the query's own zone, so it reaches this much further.
_ANY_ZONE = timedelta(hours=14)
_FOLD = re.compile(rb"(?:\r\n?|\n)[ \t]")
_KINDS = ("VEVENT", "VTODO")


class Expander:
    def __init__(self, query: Query) -> None:
        self._query = query
        self._zone = _zone(query["zone"])
        self._found: dict[str, Occurrence] = {}
        self.unreadable = 0

    def add(self, data: bytes) -> None:
        """Raises ValueError unless the data is iCalendar."""
        calendars = icalendar.Calendar.from_ical(_tidied(data), multiple=True)
        if not calendars:
            raise ValueError
        for calendar in calendars:
            if str(calendar.get("METHOD", "")).upper() != "CANCEL":
                self._add_calendar(calendar)

    def _add_calendar(self, calendar: Any) -> None:
        # Google names a person's main calendar after their address.
        emails = {email.lower() for email in (*self._query["emails"], str(calendar.get("X-WR-CALNAME", "")))}
        for series in _series(calendar):
            try:
                for occurrence in self._occurrences(series, emails):
                    self._found[occurrence["id"]] = occurrence
            except Exception:  # One broken event, whatever the libraries make of it, must not hide the rest.
                self.unreadable += 1

    def _occurrences(self, series: Any, emails: set[str]) -> Iterator[Occurrence]:
        start, end = (datetime.fromtimestamp(self._query[edge], UTC) for edge in ("start", "end"))
        repeats = any(
            key in part for part in series.subcomponents for key in ("RRULE", "RDATE", "RECURRENCE-ID")
        )
        query = recurring_ical_events.of(series, components=_KINDS)
        for event in query.between(start - _ANY_ZONE, end + _ANY_ZONE):
            is_task = event.name == "VTODO"
            begins, ends = event["DUE" if is_task else "DTSTART"].dt, event["DUE" if is_task else "DTEND"].dt
            kind = "all_day" if not isinstance(begins, datetime) else "tasks" if is_task else "meetings"
            if kind == "all_day":
                ends = max(ends, begins + timedelta(days=1))
            slot = self._instant(event["RECURRENCE-ID"].dt) if repeats else ""
            name = event.get("UID") or f"{event.get('SUMMARY')} {begins}"
            if is_wanted(event, emails) and self._instant(ends) >= self._query["start"]:
                yield describe(event, f"{name} {slot}", kind, self._instant(begins), self._instant(ends))

    def _instant(self, moment: date) -> float:
        if not isinstance(moment, datetime):
            moment = datetime(moment.year, moment.month, moment.day, tzinfo=self._zone)
        return (moment if moment.tzinfo else moment.replace(tzinfo=self._zone)).timestamp()

    def result(self) -> Expansion:
        found = [each for each in self._found.values() if each["start"] <= self._query["end"]]
        found.sort(key=lambda occurrence: occurrence["start"])
        trouble = f"{counted(self.unreadable, 'event or file', 'events or files')} could not be read."
        if len(found) > limits.SOURCE_REPORTS:
            trouble = f"Only the next {limits.SOURCE_REPORTS} events are read."
        elif not self.unreadable:
            trouble = ""
        return Expansion(occurrences=found[: limits.SOURCE_REPORTS], trouble=trouble)


def _tidied(data: bytes) -> bytes:
    """Unfolded UTF-8, also from what a Windows editor or an old exporter has saved."""
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        data = data.decode("utf-16").encode()
    # Some writers fold lines in the middle of a character, so they are joined before they are decoded.
    lines = _FOLD.sub(b"", data.removeprefix(BOM_UTF8)).strip().splitlines()
    return b"\r\n".join(_as_utf8(line.rstrip()) for line in lines)


def _as_utf8(line: bytes) -> bytes:
    try:
        line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace").encode()
    return line


def _series(calendar: Any) -> Iterator[Any]:
    """A calendar for each event with its exceptions."""
    by_uid: dict[object, list[Any]] = {}
    for part in calendar.subcomponents:
        if part.name == "VEVENT" or (part.name == "VTODO" and "DUE" in part):
            by_uid.setdefault(str(part.get("UID", id(part))), []).append(part)
    for parts in by_uid.values():
        series = calendar.copy()
        series.subcomponents = parts
        yield series


def _zone(name: str) -> tzinfo | None:
    """None, the system's own, for a zone without a name."""
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError):
        return None


def main() -> None:
    os.nice(10)
    resource.setrlimit(resource.RLIMIT_AS, (limits.CALENDAR_MEMORY, limits.CALENDAR_MEMORY))
    query: Query = json.loads(sys.stdin.buffer.readline())
    expander = Expander(query)
    if len(query["files"]) <= 1:
        expander.add(Path(query["files"][0]).read_bytes() if query["files"] else sys.stdin.buffer.read())
    else:
        for file in query["files"]:
            try:
                expander.add(Path(file).read_bytes())
            except Exception:  # As for one event.
                expander.unreadable += 1
    json.dump(expander.result(), sys.stdout)


if __name__ == "__main__":
    main()
