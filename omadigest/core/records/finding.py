"""What a source finds, and what is remembered of it."""

from collections.abc import Mapping
from dataclasses import field

from omadigest.core.ids import derive
from omadigest.core.records.arrival import Report
from omadigest.core.records.base import record

HEALTHY = 0


@record
class Finding:
    """The present state of one thing. It is news when its level rises, or falls all the way to `HEALTHY`."""

    thing: str = field(repr=False)
    """A stable name, such as a thread's id."""
    level: float
    """How bad it is, or when it last changed."""
    report: Report | None
    """None while the thing is between states, so that what was last said of it stands."""


@record
class Told:
    """What one feed has reported. It holds no text and outlasts the items, so they stay forgotten."""

    levels: Mapping[str, float] = field(default_factory=dict)
    """By a hash of the thing's name."""
    is_agenda: bool = False
    """The hashes are also the keys of its reports, which go when the feed does."""
    is_lost: bool = False
    """Its row was unreadable, so what the feed finds next may be what the user has erased."""


def mark_of(thing: str) -> str:
    return derive("thing", thing)
