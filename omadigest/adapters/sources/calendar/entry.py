"""One event or task, as one file has it."""

import re
from dataclasses import dataclass
from functools import cached_property

from omadigest.adapters.sources.calendar.parts import Part
from omadigest.adapters.sources.calendar.timing import Timing, instant

# Outlook keeps a cancelled meeting as confirmed, under this title, until the user removes it.
_CANCELLED = re.compile(
    r"(?:cancell?ed|abgesagt|annulé|cancelad[oa]|キャンセル済み|已取消) ?[:：]", re.IGNORECASE
)


@dataclass(eq=False)
class CalendarEntry:
    part: Part
    calendar: Part
    file: str
    timing: Timing

    @cached_property
    def uid(self) -> str:
        return self.part.text("UID")

    @cached_property
    def title(self) -> str:
        return self.part.text("SUMMARY")

    @cached_property
    def start(self) -> float | None:
        return instant(self.timing.start) if self.timing.start else None

    @cached_property
    def sequence(self) -> int:
        text = self.part.text("SEQUENCE")
        return int(text) if re.fullmatch(r"[0-9]{1,18}", text) else 0

    @cached_property
    def stamp(self) -> str:
        return self.part.text("LAST-MODIFIED") or self.part.text("DTSTAMP")

    @cached_property
    def is_off(self) -> bool:
        """Cancelled, or done."""
        return (
            self.calendar.text("METHOD").upper() == "CANCEL"
            or self.part.text("STATUS").upper() in ("CANCELLED", "CANCELED", "COMPLETED")
            or (self.part.name == "VTODO" and bool(self.part.text("COMPLETED")))
            or bool(_CANCELLED.match(self.title))
        )

    @cached_property
    def answers(self) -> dict[str, str]:
        """The PARTSTAT of each attendee, by address."""
        attendees = (line.parsed() for line in self.part.all("ATTENDEE"))
        return {_address(*each): each[0].get("PARTSTAT", "").upper() for each in attendees}

    @property
    def people(self) -> set[str]:
        return {*self.answers, *(_address(*line.parsed()) for line in self.part.all("ORGANIZER"))}

    @property
    def decliners(self) -> set[str]:
        return {address for address, answer in self.answers.items() if answer == "DECLINED"}


def _address(parameters: dict[str, str], value: str) -> str:
    """Apple names a person by an id, with the address beside it."""
    return (value if "@" in value else parameters.get("EMAIL", value)).lower().removeprefix("mailto:")
