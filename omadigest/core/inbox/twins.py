"""Finds the retained item that a new arrival repeats or updates."""

import re

from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import CORRESPONDENCE, Source

# A number of its own, not the end of a name such as db2.
_COUNTER = re.compile(r"(?<![A-Za-z\d])\d+")


def _exact(item: Item) -> int:
    return hash((item.origin, item.title, item.body, item.urgency))


def _shape(item: Item) -> int:
    """The same for popups that differ only in their numbers, as a progress report's do."""
    text = _COUNTER.sub("", f"{item.title}\n{item.body}")
    return hash((item.origin, text, item.intent, item.entities, item.urgency))


def _report(source: Source, key: str) -> int:
    return hash((source, key))


def _keys(item: Item) -> tuple[int, ...]:
    if item.intent is None:
        return ()
    if item.origin.source is not Source.NOTIFICATION:
        return (_report(item.origin.source, item.key) if item.key else _exact(item),)
    # Between people, "at 3?" and "at 4?" are two messages, even in one popup.
    return (_exact(item),) if item.origin.kind in CORRESPONDENCE else (_exact(item), ~_shape(item))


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

    def same_key(self, source: Source, key: str) -> str:
        return self._ids.get(_report(source, key), "")
