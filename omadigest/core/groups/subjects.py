"""The keys for what an item is about, as memory and clients know them."""

import re

from omadigest.core.ids import derive
from omadigest.core.records.item import Item


def entity_label(entity: str) -> str:
    kind, _, name = entity.partition(":")
    return re.sub(r"^https?://", "", name) if kind == "url" else name


def subject_id(subject: str) -> str:
    return derive("subject", subject)


def own_subject(item: Item) -> str:
    """Its subject, unless only another app's item named that: memory must hold each app's text apart."""
    return item.entities[0] if item.entities and item.subject not in item.entities else item.subject
