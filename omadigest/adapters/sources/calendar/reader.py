"""Takes the events and tasks out of a calendar's text, and names the damage around them."""

from collections.abc import Iterator
from datetime import tzinfo

import icalendar

from omadigest.adapters.sources.calendar.entry import CalendarEntry
from omadigest.adapters.sources.calendar.faults import Faults
from omadigest.adapters.sources.calendar.parts import ENTRIES, TIMING, UNNESTED, Line, Part
from omadigest.adapters.sources.calendar.timing import Timing
from omadigest.adapters.sources.calendar.zones import Zones

# These answer an invitation, or propose another time. They do not say when the meeting is.
_ANSWERS = ("REPLY", "COUNTER", "DECLINECOUNTER", "REFRESH")


def entries_in(calendar: Part, file: str, local: tzinfo | None, faults: Faults) -> Iterator[CalendarEntry]:
    if calendar.text("METHOD").upper() in _ANSWERS:
        faults.at_line(file, calendar.number, "an answer to an invitation is left out", matters=False)
        return
    if calendar.text("CALSCALE").upper() not in ("", "GREGORIAN"):
        faults.at_line(file, calendar.number, "only Gregorian calendars can be read", matters=True)
        return
    _name_damage(calendar, file, faults)
    zones = Zones(calendar, local)
    for part in calendar.parts:
        is_cut = part is calendar.parts[-1] and not (part.is_closed or calendar.is_closed)
        is_dated = part.name == "VEVENT" or part.all("DUE", "DURATION", "STATUS", "COMPLETED")
        if part.name in ENTRIES and is_dated and not is_cut:
            yield CalendarEntry(part, calendar, file, Timing(part, zones))


def _name_damage(calendar: Part, file: str, faults: Faults) -> None:
    if not calendar.is_closed:
        last = calendar.parts[-1] if calendar.parts else calendar
        faults.at_line(file, last.number, "the calendar breaks off after this line", matters=True)
    for part in (calendar, *calendar.parts):
        if part.name not in UNNESTED and (times := part.all(*TIMING)):
            text = "this time is outside any event, and is not read"
            faults.at_line(file, times[0].number, text, matters=True)
    for part in calendar.walk():
        if calendar.is_closed and not part.is_closed:
            faults.at_line(file, part.number, f"END:{part.name} is missing", matters=False)
        for line in part.all("", "TRIGGER"):
            if not (line.name and _is_time(line)):
                text = f"a bad {line.name or 'line'} in a {part.name} is skipped"
                faults.at_line(file, line.number, text, matters=False)


def _is_time(line: Line) -> bool:
    try:
        icalendar.vDDDTypes.from_ical(line.parsed()[1])  # type: ignore[no-untyped-call]
    except (ValueError, OverflowError):
        return False
    return True
