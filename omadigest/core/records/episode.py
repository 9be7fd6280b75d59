"""What memory is made of."""

from dataclasses import field
from enum import StrEnum

from omadigest.core.records.base import Instant, record
from omadigest.core.records.item import Origin
from omadigest.core.records.vocabulary import Intent


class EpisodeKind(StrEnum):
    EVIDENCE = "evidence"
    DIGEST = "digest"
    ALERT = "alert"
    HOLD = "hold"
    CLEARED = "cleared"
    OUTCOME = "outcome"


class Outcome(StrEnum):
    READ = "read"
    USEFUL = "useful"
    NOT_USEFUL = "not-useful"
    DONE = "done"
    HANDOFF = "handoff"
    WATCH_CANCELLED = "watch-cancelled"


@record
class Episode:
    id: str
    at: Instant
    """Never changes, so the timeline keeps its order while a day's evidence grows."""
    kind: EpisodeKind
    subject: str = field(repr=False)
    label: str = field(repr=False)
    summary: str = field(repr=False)
    sources: tuple[str, ...]
    origins: tuple[Origin, ...]
    entities: tuple[str, ...] = field(default=(), repr=False)
    intent: Intent | None = None
    weight: int = 0
    """How much it matters. Idle chatter is 0, and is forgotten first."""
    count: int = 1
    failures: int = 0
    digest: str | None = None
    outcome: Outcome | None = None


@record
class Span:
    """A node of the summary tree."""

    id: str
    start: Instant
    end: Instant
    episodes: int
    summary: str = field(repr=False)
    origins: tuple[Origin, ...]


class Lean(StrEnum):
    SURFACE = "surface"
    DEFER = "defer"
