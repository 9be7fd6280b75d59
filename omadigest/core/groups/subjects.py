"""The keys for what an item is about, as memory and clients know them."""

import re

from omadigest.core.ids import derive
from omadigest.core.records.item import Item

# No name has two spaces in a row once it is part of a key.
_MATTER = "  matter "
_OF_AN_APP = ("chat", "topic", "thing")


def entity_label(entity: str) -> str:
    kind, _, name = entity.partition(":")
    return re.sub(r"^https?://", "", name) if kind == "url" else name


def subject_id(subject: str) -> str:
    return derive("subject", subject)


def matter_subject(item: Item) -> str:
    """For a second ask in a conversation, which must not share the first one's entry."""
    return f"{item.conversation}{_MATTER}{item.id}"


def thread_subject(subject: str) -> str:
    """Memory keeps a conversation whole, however many matters it had."""
    return subject.partition(_MATTER)[0]


def thing_subject(item: Item) -> str:
    """Empty if it tells of none. Each meeting of a series, and each round of an alert, has the same."""
    if (thing := item.thing) is None:
        return ""
    identifiers = [word for word in thing.more if len(thing.name) < 2 or not word.isalpha()]
    words = (thing.kind, item.author.casefold(), thing.number, *thing.name, *identifiers)
    return f"thing:{item.app}/{' '.join(filter(None, words))}"


def own_subject(item: Item) -> str:
    """Its subject, unless only another app's item named that: memory must hold each app's text apart."""
    if item.entities and item.subject not in item.entities:
        return item.entities[0]
    kind, _, path = item.subject.partition(":")
    is_borrowed = not path.startswith(f"{item.app}/") if kind in _OF_AN_APP else bool(item.thing)
    if is_borrowed and item.subject not in item.entities:
        return thing_subject(item) or item.conversation or item.topic or f"item:{item.id}"
    return thread_subject(item.subject)
