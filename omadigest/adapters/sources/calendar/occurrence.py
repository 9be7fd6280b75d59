"""What the daemon and the child that parses calendars say to each other."""

from typing import TypedDict


class Query(TypedDict):
    start: float
    end: float
    zone: str
    emails: list[str]
    files: list[str]
    """With none, the calendar follows the query on standard input."""


class Occurrence(TypedDict):
    id: str
    """The same when it is moved or renamed."""
    kind: str
    """The name of its category's switch."""
    start: float
    end: float
    title: str
    place: str
    notes: str
    link: str


class Expansion(TypedDict):
    occurrences: list[Occurrence]
    """Soonest first."""
    trouble: str
