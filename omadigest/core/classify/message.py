"""What is understood, and the result."""

from dataclasses import field

from omadigest.core.records.base import Instant, record
from omadigest.core.records.vocabulary import AppKind, Cue, Intent


@record
class Message:
    """A notification's text without the app's boilerplate."""

    kind: AppKind = AppKind.UNKNOWN
    author: str = field(default="", repr=False)
    place: str = field(default="", repr=False)
    heading: str = field(default="", repr=False)
    text: str = field(default="", repr=False)
    direct: bool = False
    has_entity: bool = False
    expected: Intent | None = None
    """The intent that the app or category implies when the words say nothing else."""


@record
class Meaning:
    intent: Intent
    cues: frozenset[Cue] = frozenset()
    promo: bool = False
    event_at: Instant | None = None
    due: Instant | None = None
    concern: tuple[str, ...] = field(default=(), repr=False)
    senses: tuple[str, ...] = ()
