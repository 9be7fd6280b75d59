"""Digests, their entries and what those cite."""

from dataclasses import field
from enum import StrEnum

from omadigest.core.records.base import Instant, record
from omadigest.core.records.item import Origin
from omadigest.core.records.vocabulary import Intent, Trigger

BUILTIN = "builtin"


@record
class Snapshot:
    """Enough of a source to read it after the item has aged out."""

    id: str
    at: Instant
    origin: Origin
    title: str = field(repr=False)
    body: str = field(repr=False)
    repeats: int = 1


class EntryState(StrEnum):
    NOTED = "noted"  # it never needed the user
    OPEN = "open"
    DONE = "done"
    RESOLVED = "resolved"
    SUPERSEDED = "superseded"  # a newer open entry tells the same story
    OVER = "over"
    EXPIRED = "expired"


@record
class Entry:
    id: str
    digest: str | None
    """None for an entry made by an alert, or by acting on a group that was still pending."""
    created_at: Instant
    at: Instant
    """When its newest source arrived."""
    headline: str = field(repr=False)
    detail: str = field(repr=False)
    intent: Intent
    needs_you: bool
    weight: int
    state: EntryState
    sources: tuple[str, ...]
    snapshots: tuple[Snapshot, ...]
    origins: tuple[Origin, ...]
    """Every app whose text it may hold, recalled memory included."""
    subjects: tuple[str, ...] = field(repr=False)
    label: str = field(repr=False)
    entities: tuple[str, ...] = field(default=(), repr=False)
    asks: tuple[str, ...] = ()
    """The sources that still need the user. When later evidence has answered them all, it closes."""
    closed_by: str | None = None
    """The item that resolved or superseded it. If that is erased, it opens again."""
    over_at: Instant | None = None
    """When its event has passed."""
    link: str = field(default="", repr=False)
    event_at: Instant | None = None
    count: int = 1
    """Notifications, with their repeats."""
    recalled: tuple[str, ...] = ()
    rule: str | None = None
    by_model: bool = False
    snoozed_until: Instant | None = None
    useful: bool | None = None

    @property
    def app_labels(self) -> list[str]:
        """Of the apps that it cites, each once."""
        return list(dict.fromkeys(snapshot.origin.label for snapshot in self.snapshots))


@record
class Section:
    title: str
    entries: tuple[str, ...]


@record
class Rest:
    """What earned no entry, for one app."""

    origins: tuple[Origin, ...]
    """One for each route by which the app arrived."""
    count: int
    sources: tuple[str, ...]
    snapshots: tuple[Snapshot, ...] = ()
    dropped: int = 0
    """Pending items that retention removed before any digest cited them."""


@record
class Digest:
    id: str
    at: Instant
    title: str = field(repr=False)
    template: str
    author: str
    trigger: Trigger
    sections: tuple[Section, ...]
    rest: tuple[Rest, ...]
    read_at: Instant | None = None
    conversation: str = field(default="", repr=False)
    """The one conversation that it is about, if it is about nothing else."""
    replaces: str | None = None

    @property
    def entry_ids(self) -> list[str]:
        return [entry for section in self.sections for entry in section.entries]
