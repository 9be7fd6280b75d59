"""What arrives, before it is read. These values hold raw text, so they are never stored or logged."""

import re
from collections.abc import Mapping
from dataclasses import field

from omadigest.core.records.base import Instant, record
from omadigest.core.records.terminal import Terminal
from omadigest.core.records.vocabulary import Source, Urgency

_GLANCE = 3000
_ICON_NAME = re.compile(r"[\w.-]{1,80}")


def icon_name(*candidates: object) -> str:
    """The first that names an icon of the theme. A picture's path can name a contact."""
    return next((each for each in candidates if isinstance(each, str) and _ICON_NAME.fullmatch(each)), "")


@record
class Notification:
    """One popup, whichever route it took."""

    app_name: str
    summary: str = field(repr=False)
    body: str = field(default="", repr=False)
    hints: Mapping[str, str | int | float | bool] = field(default_factory=dict, repr=False)
    """Scalars only. Images and icon paths are dropped unread."""
    actions: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    """Pairs of key and label."""
    wide_urgency: bool = False
    """Its urgency came in a wider type than the byte that the standard asks for."""
    icon: str = field(default="", repr=False)
    """Its name in the icon theme. Never a path."""
    timeout: int = -1
    """In milliseconds. 0 is for ever, and -1 leaves it to the server."""
    replaces: str = field(default="", repr=False)
    """The app's own name for the popup that this one replaces, if any."""
    at: Instant | None = None
    """When it was shown, if that was not now. A server's history may not know."""
    id: str | None = None
    """A fixture may name the item."""

    @property
    def is_fleeting(self) -> bool:
        return 0 < self.timeout <= _GLANCE or bool(self.hints.get("transient"))


@record
class Report:
    """One item from a source other than notifications."""

    source: Source
    app: str
    title: str = field(repr=False)
    body: str = field(default="", repr=False)
    category: str = ""
    urgency: Urgency = Urgency.NORMAL
    key: str = field(default="", repr=False)
    """The source's own stable name for it. A report whose key is retained updates that item."""
    topic: str = field(default="", repr=False)
    """Reports of one app with the same topic are states of one thing, such as a battery."""
    link: str = field(default="", repr=False)
    at: Instant | None = None
    event_at: Instant | None = None
    terminal: Terminal | None = None
    id: str | None = None
