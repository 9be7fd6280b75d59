"""What the broker has decided, and what it has promised to come back to."""

from dataclasses import field
from enum import StrEnum

from omadigest.core.records.base import Instant, record
from omadigest.core.records.item import Origin
from omadigest.core.records.vocabulary import Trigger


class WatchKind(StrEnum):
    HOLD = "hold"
    EVENT = "event"


@record
class Watch:
    id: str
    kind: WatchKind
    subject: str = field(repr=False)
    label: str = field(repr=False)
    reason: str = field(repr=False)
    sources: tuple[str, ...]
    origins: tuple[Origin, ...]
    created_at: Instant
    wake_at: Instant
    on_news: bool = False
    """Also wake when the subject gets a new item."""
    on_change: bool = False
    """Also wake when one of the sources is updated."""
    revisits: int = 0
    hidden: bool = False


class Action(StrEnum):
    IGNORE = "ignore"
    HOLD = "hold"
    DIGEST = "digest"
    NOTIFY = "notify"
    ERROR = "error"


@record
class Alert:
    """An attempt to alert. It is committed before the alert is sent."""

    id: str
    at: Instant
    sources: tuple[str, ...]
    counts_rest: bool = False
    about: str = ""
    """The item whose sender's allowance it spent."""
    is_page: bool = False


@record
class Decision:
    """Holds no notification text."""

    id: str
    at: Instant
    trigger: Trigger
    action: Action
    author: str
    sources: tuple[str, ...]
    reason: str = ""
