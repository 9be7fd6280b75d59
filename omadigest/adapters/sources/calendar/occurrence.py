"""What the daemon and the child that parses calendars say to each other."""

from typing import TypedDict


class CalendarQuery(TypedDict):
    start: float
    end: float
    zone: str
    emails: list[str]
    files: list[str]
    """With none, the calendar follows the query on standard input."""


class Occurrence(TypedDict):
    id: str
    """The same when it is moved or renamed."""
    series: str
    kind: str
    """The name of its category's switch."""
    start: float
    end: float
    earliest: float
    latest: float
    """When it may start, if its zone is not known."""
    doubt: str
    """Why its time is unsure."""
    is_free: bool
    """It is marked as not taking the user's time."""
    title: str
    place: str
    notes: str
    link: str


class Revision(TypedDict):
    """Enough of an event to tell which of two calendars is right about it."""

    sequence: int
    title: str
    """A hash."""
    start: float | None
    is_off: bool


class Expansion(TypedDict):
    occurrences: list[Occurrence]
    """Soonest first."""
    revisions: dict[str, Revision]
    """By series."""
    trouble: str
    remark: str
    is_read: bool
    """False if there was no calendar in it at all."""
    is_cut: bool
    """It breaks off, so an event that it lacks may still be on."""
