"""All that is learned about the user: who writes to them, and how they have corrected us."""

from dataclasses import field
from enum import StrEnum

from omadigest.core.records.base import Instant, record
from omadigest.core.records.item import Origin
from omadigest.core.records.vocabulary import Intent


class Tier(StrEnum):
    VIP = "vip"
    NORMAL = "normal"
    MUTED = "muted"


@record
class Person:
    """An author in one app. A namesake in another app is somebody else until the user marks the name."""

    id: str
    name: str = field(repr=False)
    origins: tuple[Origin, ...]
    """One for each route by which they wrote. Empty if the user marked them before they did."""
    first_at: Instant
    last_at: Instant
    messages: int = 0
    tier: Tier = Tier.NORMAL
    acted_on: bool = False
    automated: bool = False
    """All that they wrote came from a bot, or went to many."""

    @property
    def is_known(self) -> bool:
        """Writing often is not enough: a stranger can do that."""
        return self.tier is Tier.VIP or (self.acted_on and self.tier is not Tier.MUTED)


class Verdict(StrEnum):
    NEEDS_ME = "needs-me"
    NOT_FOR_ME = "not-for-me"
    URGENT = "urgent"
    CAN_WAIT = "can-wait"


@record
class Correction:
    """It keeps what likeness is judged by, so that it outlasts its items."""

    id: str
    at: Instant
    verdict: Verdict
    items: tuple[str, ...]
    origin: Origin
    author: str = field(repr=False)
    place: str = field(repr=False)
    intent: Intent | None
    to_me: bool
    """It was a direct message, or named the user."""
    words: frozenset[str] = field(repr=False)
    quote: str = field(repr=False)
    by_machine: bool = False
