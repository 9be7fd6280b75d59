"""A program that lists a calendar's occurrences. A hostile rule can take any time and memory to expand."""

import json
import os
import re
import resource
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import cached_property
from pathlib import Path
from types import FrameType
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import icalendar
import recurring_ical_events
from bs4.dammit import UnicodeDammit

from omadigest.adapters.config.host import local_zone
from omadigest.adapters.sources.calendar.entry import CalendarEntry
from omadigest.adapters.sources.calendar.events import describe
from omadigest.adapters.sources.calendar.faults import Faults
from omadigest.adapters.sources.calendar.occurrence import CalendarQuery, Expansion, Occurrence, Revision
from omadigest.adapters.sources.calendar.owner import likely_owners, named_owner
from omadigest.adapters.sources.calendar.parts import calendars_in
from omadigest.adapters.sources.calendar.reader import entries_in
from omadigest.adapters.sources.calendar.series import Series, series_of
from omadigest.core import limits
from omadigest.core.records.finding import mark_of
from omadigest.core.wording import joined, one_line

# No two clocks are further apart.
_ANY_ZONE = timedelta(hours=26)
# The format folds lines by bytes, so a fold may fall inside a character.
_FOLD_IN_CHARACTER = re.compile(rb"(?<=[\x80-\xf4])(\r?\n[ \t])([\x80-\xbf]+)")
_ENDS = {"DTEND", "DURATION"}


class Expander:
    def __init__(self, query: CalendarQuery) -> None:
        self._query = query
        self._zone = _zone(query["zone"])
        self._entries: list[CalendarEntry] = []
        self._is_read = False
        self._is_cut = False
        self.faults = Faults()

    def add(self, data: bytes, file: str = "") -> None:
        """Only the files of a folder need names."""
        data = _FOLD_IN_CHARACTER.sub(rb"\2\1", data)
        calendars = calendars_in(UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or "")
        if not calendars:
            cause = (
                "it is a web page"
                if re.search(rb"(?i)<html|<!doctype", data)
                else "it has no BEGIN:VCALENDAR"
            )
            self.faults.add(f"{file or 'It'} is not an iCalendar file: {cause}.", matters=True)
        for calendar in calendars:
            self._is_read = True
            self._is_cut |= not (file or calendar.is_closed)
            self._entries += entries_in(calendar, file, self._zone, self.faults)

    def result(self) -> Expansion:
        every = list(series_of(self._entries))
        by_id = {each["id"]: each for series in every for each in self._expand(series)}
        found = sorted(by_id.values(), key=lambda occurrence: occurrence["start"])
        if len(found) > limits.SOURCE_REPORTS:
            self.faults.add(f"Only the next {limits.SOURCE_REPORTS} events are read.", matters=True)
        return Expansion(
            occurrences=found[: limits.SOURCE_REPORTS],
            revisions={
                mark_of(series.name): _revision(series.main)
                for series in every
                if series.main and not self._is_past(series.main)
            },
            trouble=self.faults.trouble,
            remark=self.faults.remark,
            is_read=self._is_read,
            is_cut=self._is_cut,
        )

    def _expand(self, series: Series) -> list[Occurrence]:
        if series.is_off:
            return []
        try:
            with _time_limit(limits.CALENDAR_PARSE / 12):
                found = list(self._occurrences(series))
        except (
            Exception
        ) as error:  # One broken event, whatever the libraries make of it, must not hide the rest.
            first = series.entries[0]
            cause = (
                "repeats too often to be read"
                if isinstance(error, TimeoutError)
                else "has times or a rule that cannot be read"
            )
            self.faults.of_entry(first, cause, matters=not all(map(self._is_past, series.entries)))
            return []
        coming = {entry for entry, _ in found}
        for entry in series.entries:
            self._name_faults(entry, series, is_coming=entry in coming)
        return [occurrence for _, occurrence in found]

    def _name_faults(self, entry: CalendarEntry, series: Series, *, is_coming: bool) -> None:
        timing, faults = entry.timing, self.faults
        if unreadable := list(dict.fromkeys(timing.unreadable)):
            may_be_missed = not (set(unreadable) <= _ENDS and timing.start) and not self._is_past(entry)
            faults.of_entry(
                entry, f"has a bad {joined(unreadable, 'and')}", matters=is_coming or may_be_missed
            )
        elif not timing.start and entry.part.name == "VEVENT":
            faults.of_entry(entry, "has no DTSTART", matters=not self._is_past(entry))
        if timing.doubted_zone:
            name = one_line(timing.doubted_zone, 60)
            faults.add(
                f"The times in the zone “{name}” are unsure: the calendar does not settle its offset.",
                matters=is_coming,
            )
        if series.shares_uid and is_coming:
            faults.of_entry(
                entry, "shares its UID with another, and both are listed", matters=series.is_disputed
            )

    def _is_past(self, entry: CalendarEntry) -> bool:
        return entry.timing.is_over_by((datetime.fromtimestamp(self._query["start"], UTC) - _ANY_ZONE).date())

    def _occurrences(self, series: Series) -> Iterator[tuple[CalendarEntry, Occurrence]]:
        entries = [entry for entry in series.entries if entry.timing.start]
        repeats = any(entry.timing.repeats or entry.timing.replaces for entry in entries)
        start, end = (datetime.fromtimestamp(self._query[edge], UTC) for edge in ("start", "end"))
        query = recurring_ical_events.of(_as_calendar(entries, series.main))
        for event in query.between(start - _ANY_ZONE, end + _ANY_ZONE):
            entry = entries[event["X-ENTRY"]]
            is_task = entry.part.name == "VTODO"
            begins, ends = event["DTEND" if is_task else "DTSTART"].dt, event["DTEND"].dt
            kind = "all_day" if not isinstance(begins, datetime) else "tasks" if is_task else "meetings"
            if kind == "all_day":
                ends = max(ends, begins + timedelta(days=1))
            slot = self._instant(event["RECURRENCE-ID"].dt) if repeats else ""
            occurrence = describe(
                entry.part, series.name, slot, kind, self._instant(begins), self._instant(ends)
            )
            occurrence["doubt"] = _doubt(entry, series)
            if entry.timing.doubted_zone and kind != "all_day":
                # Its clock time, as read in the zones that are furthest ahead and behind.
                clock = begins.replace(tzinfo=UTC).timestamp()
                occurrence["earliest"], occurrence["latest"] = (
                    clock - 14 * limits.HOUR,
                    clock + 12 * limits.HOUR,
                )
            is_near = occurrence["earliest"] <= self._query["end"] and self._query["start"] <= max(
                occurrence["end"], occurrence["latest"]
            )
            if is_near and not entry.is_off and not self._is_declined(entry):
                yield entry, occurrence

    def _is_declined(self, entry: CalendarEntry) -> bool:
        if not entry.decliners:
            return False
        if known := {email.lower() for email in self._query["emails"]} | named_owner(entry):
            return bool(known & entry.decliners)
        owners = self._likely_owners
        if owners and owners <= entry.decliners:
            who = one_line(joined(sorted(owners), "and"), 120)
            text = f"is left out, since {who} declined it. If that is not you, add your mail address"
            self.faults.of_entry(entry, text, matters=False)
            return True
        if not owners or owners & entry.decliners:
            text = "was declined by someone. If that is you, add your mail address to leave it out"
            self.faults.of_entry(entry, text, matters=False)
        return False

    @cached_property
    def _likely_owners(self) -> set[str]:
        return likely_owners(self._entries)

    def _instant(self, moment: date) -> float:
        if not isinstance(moment, datetime):
            moment = datetime(moment.year, moment.month, moment.day, tzinfo=self._zone)
        return moment.timestamp()


def _as_calendar(entries: list[CalendarEntry], main: CalendarEntry | None) -> Any:
    calendar = icalendar.Calendar()
    for index, entry in enumerate(entries):
        component = entry.timing.component(main.timing if main else None)
        component.update({"UID": "series", "SEQUENCE": entry.sequence, "X-ENTRY": index})
        calendar.add_component(component)
    return calendar


def _revision(entry: CalendarEntry) -> Revision:
    title = entry.title and mark_of(entry.title)
    return Revision(sequence=entry.sequence, title=title, start=entry.start, is_off=entry.is_off)


def _doubt(entry: CalendarEntry, series: Series) -> str:
    if entry.timing.doubted_zone:
        return f"Its zone is given as “{one_line(entry.timing.doubted_zone, 60)}”."
    if series.is_disputed:
        return "Another file gives another time."
    return "Some of its times cannot be read." if set(entry.timing.unreadable) - _ENDS else ""


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Of processor time, so that a busy machine loses no event."""

    def stop(_: int, frame: FrameType | None) -> None:
        # Other events share a zone's caches, which must not be left half written.
        callers = (each.f_globals.get("__name__", "") for each, _ in traceback.walk_stack(frame))
        if not any(name.startswith("dateutil.tz") for name in callers):
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            raise TimeoutError

    signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds, 0.001)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def _zone(name: str) -> tzinfo:
    """Only the system's own zone has no name."""
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError):
        return local_zone()


def main() -> None:
    os.nice(10)
    resource.setrlimit(resource.RLIMIT_AS, (limits.CALENDAR_MEMORY, limits.CALENDAR_MEMORY))
    query: CalendarQuery = json.loads(sys.stdin.buffer.readline())
    expander = Expander(query)
    if not query["files"]:
        expander.add(sys.stdin.buffer.read())
    for file in map(Path, query["files"]):
        name = one_line(file.name, 80) if query["files"][1:] else ""
        try:
            expander.add(file.read_bytes(), name)
        except OSError as error:
            expander.faults.add(f"{name or 'It'} cannot be read: {error.strerror}.", matters=True)
    json.dump(expander.result(), sys.stdout)


if __name__ == "__main__":
    main()
