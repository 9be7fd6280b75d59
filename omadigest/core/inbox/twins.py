"""Finds the retained item that a new arrival repeats, updates or copies."""

import re

from omadigest.core import limits
from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import CORRESPONDENCE, AppKind, Source

# A number of its own, not the end of a name such as db2.
_COUNTER = re.compile(r"(?<![A-Za-z\d])\d+")
_OPENING = 24
_COPY_DELAY = 3 * limits.MINUTE


def _exact(item: Item) -> int:
    return hash((item.origin, item.title, item.body, item.urgency))


def _shape(item: Item) -> int:
    """The same for popups that differ only in their numbers, as a progress report's do."""
    text = _COUNTER.sub("", f"{item.title}\n{item.body}")
    return hash(
        (item.origin, text, item.intent, item.entities, item.urgency, item.thing and item.thing.number)
    )


def _message(item: Item) -> int:
    """The same on the desktop and the phone, which may cut the text and leave the workspace out."""
    sender = AppKind.MAIL if item.origin.kind is AppKind.MAIL else item.app
    return hash((sender, item.author.casefold(), (item.heading or item.message)[:_OPENING]))


def is_copy(item: Item, first: Item) -> bool:
    """Whether one message has come by a second route."""
    if (item.app, item.origin.via) == (first.app, first.origin.via) or item.at - first.last_at > _COPY_DELAY:
        return False
    places = {each.place.casefold().lstrip("#") for each in (item, first)}
    shorter, longer = sorted(
        (" ".join(f"{each.heading} {each.message}".split()) for each in (item, first)), key=len
    )
    # A mail's popup shows as much of the text as it has room for.
    is_cut = shorter.endswith(("…", "...")) or item.origin.kind is AppKind.MAIL
    return len(places) == 1 and (longer.startswith(shorter.rstrip(".…")) if is_cut else longer == shorter)


def _report(source: Source, key: str) -> int:
    return hash((source, key))


def _keys(item: Item) -> tuple[int, ...]:
    if item.intent is None:
        return ()
    if item.origin.source is not Source.NOTIFICATION:
        return (_report(item.origin.source, item.key) if item.key else _exact(item),)
    # Between people, "at 3?" and "at 4?" are two messages, even in one popup.
    return _exact(item), _message(item) if item.origin.kind in CORRESPONDENCE else ~_shape(item)


class Twins:
    """Holds the id of the newest item under each key."""

    def __init__(self) -> None:
        self._ids: dict[int, str] = {}

    def add(self, item: Item) -> None:
        for key in _keys(item):
            self._ids[key] = item.id

    def remove(self, item: Item) -> None:
        for key in _keys(item):
            if self._ids.get(key) == item.id:
                del self._ids[key]

    def same_text(self, item: Item) -> str:
        return self._ids.get(_exact(item), "")

    def same_shape(self, item: Item) -> str:
        return self._ids.get(~_shape(item), "")

    def same_message(self, item: Item) -> str:
        is_written = item.intent and item.author and item.origin.kind in CORRESPONDENCE
        return self._ids.get(_message(item), "") if is_written else ""

    def same_key(self, source: Source, key: str) -> str:
        return self._ids.get(_report(source, key), "")
