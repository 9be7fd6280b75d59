"""Cuts iCalendar text into its components, so that a bad line spoils no more than the one that it is in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from icalendar.parser import Contentline

ENTRIES = ("VEVENT", "VTODO")
UNNESTED = (*ENTRIES, "VTIMEZONE", "VJOURNAL", "VFREEBUSY", "VAVAILABILITY")
TIMING = ("DTSTART", "DTEND", "DUE", "DURATION", "RRULE", "EXRULE", "RDATE", "EXDATE", "RECURRENCE-ID")

_NAME = re.compile(r"\s*([\w-]+)\s*[;:]", re.ASCII)
_EDGE = re.compile(
    r"\W*(BEGIN|END)\s*:\s*(V[A-Z]+|X-[\w-]+|STANDARD|DAYLIGHT|AVAILABLE|PARTICIPANT)", re.IGNORECASE
)


class Line(NamedTuple):
    number: int
    name: str
    """Empty if the line is no property."""
    text: str

    def parsed(self) -> tuple[dict[str, str], str]:
        """Its parameters and its value. A parameter that is badly quoted does not cost the value."""
        try:
            _, parameters, value = Contentline(self.text).parts()  # type: ignore[no-untyped-call]
        except ValueError:
            return {}, self.text.partition(":")[2].strip()
        return {name: str(each) for name, each in parameters.items()}, value.strip()


@dataclass(eq=False)
class Part:
    name: str
    number: int
    lines: list[Line] = field(default_factory=list)
    parts: list["Part"] = field(default_factory=list)
    is_closed: bool = False

    def all(self, *names: str) -> list[Line]:
        return [line for line in self.lines if line.name in names]

    def text(self, name: str) -> str:
        return next((line.parsed()[1] for line in self.lines if line.name == name), "")

    def walk(self) -> Iterator["Part"]:
        yield self
        for part in self.parts:
            yield from part.walk()


def calendars_in(text: str) -> list[Part]:
    """Components that lack a VCALENDAR around them are given one."""
    calendars: list[Part] = []
    stack: list[Part] = []
    for line in _lines(text):
        edge = _EDGE.fullmatch(line.text)
        name = edge[2].upper() if edge else ""
        if edge and edge[1].upper() == "BEGIN":
            _begin(Part(name, line.number), stack, calendars)
        elif name in (names := [part.name for part in stack]):
            stack[names.index(name)].is_closed = True
            del stack[names.index(name) :]
        elif stack:
            # An alarm has no such times, so its END is missing.
            if stack[-1].name == "VALARM" and line.name in TIMING and line.name != "DURATION":
                stack.pop()
            stack[-1].lines.append(line._replace(name="") if line.name in ("BEGIN", "END") else line)
        elif calendars and line.name in TIMING:
            calendars[-1].lines.append(line)
    return calendars


def _begin(part: Part, stack: list[Part], calendars: list[Part]) -> None:
    if part.name == "VCALENDAR":
        calendars.append(part)
        stack[:] = [part]
        return
    if not stack:
        if part.name not in UNNESTED:
            return
        calendars.append(Part("VCALENDAR", part.number, is_closed=True))
        stack.append(calendars[-1])
    names = [each.name for each in stack]
    if part.name in UNNESTED:
        del stack[1:]
    elif part.name in names:
        del stack[names.index(part.name) :]
    stack[-1].parts.append(part)
    stack.append(part)


def _is_indented(piece: str, before: str) -> bool:
    """Rather than folded."""
    return bool(_EDGE.fullmatch(piece.rstrip()) or (_EDGE.fullmatch(before.rstrip()) and _NAME.match(piece)))


def _lines(text: str) -> Iterator[Line]:
    """Unfolded, each with the number that an editor shows."""
    start = 0
    pieces: list[str] = []
    for number, piece in enumerate([*re.split(r"\r\n?|\n", text), "END"], 1):
        if piece.startswith((" ", "\t")) and pieces and not _is_indented(piece, pieces[0]):
            pieces.append(piece[1:])
        elif piece.strip():
            if whole := "".join(pieces).strip():
                name = _NAME.match(whole)
                yield Line(start, name[1].upper() if name else "", whole)
            start, pieces = number, [piece]
