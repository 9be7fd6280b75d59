"""Whether an item needs the user. It is made in `assess/`, and everything else only reads it."""

from dataclasses import field
from enum import StrEnum

from omadigest.core.records.base import record

# Scores rank entries, and decide what memory keeps longest.
IDLE = 0
NOTABLE = 10
NEEDS_YOU = 50
WAITING = 80
CRITICAL = 100
PEOPLE_WAITING = range(WAITING, CRITICAL)


class Need(StrEnum):
    ALERT = "alert"  # it cannot wait an hour
    DIGEST = "digest"  # the user must answer, decide, do or knowingly accept something
    NONE = "none"


class Addressee(StrEnum):
    ME = "me"
    EVERYONE = "everyone"
    OTHER = "other"
    UNSAID = "unsaid"


class Writer(StrEnum):
    PERSON = "person"
    BOT = "bot"
    BULK = "bulk"  # one mail to many: newsletters, promotions, cold sales


@record
class ItemFacts:
    """Who wrote an item to whom, as that was known when it came."""

    writer: Writer = Writer.BOT
    addressee: Addressee = Addressee.UNSAID
    direct: bool = False
    """A person wrote it to the user alone."""
    author_days: int | None = None
    """How long its author has been writing. None for the first message."""
    known: bool = False
    """The user has marked its author, or acted on something of theirs."""
    follows: str = ""
    """The earlier item that needed the user, and whose matter this one carries on."""
    matter: str = ""
    """The first item of that matter."""
    pings: int = 1
    """How often its author has now asked about that matter, within a few hours."""


@record
class Guess:
    """What the learned reader made of an item, in log-odds. Corrections are added to this, not mixed in."""

    need: float
    alert: float
    settles: float | None = None
    """That it ends the matter that it follows."""
    settles_too: tuple[str, ...] = ()
    """Asks in other conversations that it ends as well: one matter may be raised by call, chat and mail."""
    brief: bool = False
    """Reading it, or a short answer, is all that it takes."""
    telling: str = field(default="", repr=False)
    """The words that spoke most for a need."""


@record
class Assessment:
    need: Need = Need.NONE
    score: int = IDLE
    because: tuple[str, ...] = field(default=(), repr=False)
    corrections: tuple[str, ...] = ()
    """The ids of those that bear on it."""
    turned_down: bool = False
    """The user has said that such things do not need them, so no model may say otherwise."""
    can_wait: bool = False
    """The user has said so of such things, so not even a meeting's time brings an alert."""
