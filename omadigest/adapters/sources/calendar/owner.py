"""Whose calendar it is, so that what they declined is left out."""

from collections import Counter
from collections.abc import Sequence

from omadigest.adapters.sources.calendar.entry import CalendarEntry

# An invitation may also come through a mailing list.
_NEARLY_ALL = 0.8


def named_owner(entry: CalendarEntry) -> set[str]:
    """Google names a person's main calendar after their address, and Outlook has a property for it."""
    names = (
        entry.calendar.text(name).lower().removeprefix("mailto:") for name in ("X-WR-CALNAME", "X-OWNER")
    )
    return {name for name in names if "@" in name}


def likely_owners(entries: Sequence[CalendarEntry]) -> set[str]:
    """The attendees who take part in the most meetings, if that is nearly all of them."""
    meetings = {entry.uid or id(entry): entry for entry in entries if entry.answers}.values()
    counts = Counter(person for entry in meetings for person in entry.people)
    most = max(counts.values(), default=0)
    if most < _NEARLY_ALL * len(meetings):
        return set()
    return {person for entry in meetings for person in entry.answers if counts[person] == most}
