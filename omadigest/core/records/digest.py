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
    MUTED = "muted"


class EntryEvent(StrEnum):
    MARKED_DONE = "marked-done"
    UNDONE_IDLE = "undone-idle"  # of an entry that never needed the user
    REOPENED = "reopened"  # by Undo or Reopen
    SNOOZED = "snoozed"
    NEEDED = "needed"  # by a correction, it needs the user after all
    NOT_NEEDED = "not-needed"
    MUTED = "muted"  # a rule mutes all that it asks
    UNMUTED = "unmuted"
    READ = "read"  # its popup was clicked, and reading was all that it took
    REPLIED = "replied"
    READ_ELSEWHERE = "read-elsewhere"  # its app took the popup back, or its source has it as read
    ANSWERED = "answered"  # a later item resolved all its asks, or their source withdrew them
    RETOLD = "retold"  # a newer entry or item tells the same story
    CAME_AGAIN = "came-again"
    EVENT_PASSED = "event-passed"
    TIMED_OUT = "timed-out"  # it was the oldest when a limit was reached
    CLOSER_ERASED = "closer-erased"  # the item that closed it is gone
    CLOCK_CORRECTED = "clock-corrected"  # its time had only seemed to pass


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
    due: Instant | None = None
    """The earliest of its asks'."""
    due_alerts: bool = False
    """Whoever set that time may interrupt."""
    reminded_at: Instant | None = None
    """When a digest or an alert last said that it is due."""
    count: int = 1
    """Notifications, with their repeats."""
    recalled: tuple[str, ...] = ()
    rule: str | None = None
    by_model: bool = False
    snoozed_until: Instant | None = None
    useful: bool | None = None
    author: str = field(default="", repr=False)
    place: str = field(default="", repr=False)
    words: str = field(default="", repr=False)
    """What its lead item says, without who said it."""
    topic: str = field(default="", repr=False)
    """The subject line or title that those words begin with, if they have one."""
    opened: bool = False
    """The user has looked at it, which is not the same as doing it."""
    woken_at: Instant | None = None
    """When a snooze last ended."""
    closed_at: Instant | None = None
    closed_as: EntryEvent | None = None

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
    older: tuple[str, ...] = ()
    """Entries of earlier digests that have waited long, and that this one asks about."""
    due: tuple[str, ...] = ()
    """Entries of earlier digests whose day has come."""

    @property
    def entry_ids(self) -> list[str]:
        return [entry for section in self.sections for entry in section.entries]
