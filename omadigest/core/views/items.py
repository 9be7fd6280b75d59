"""Items, as clients see them."""

from typing import Any, TypeAlias

from omadigest.core.clock import iso, optional_iso
from omadigest.core.records.item import Item, Standing
from omadigest.core.records.vocabulary import Urgency

View: TypeAlias = dict[str, Any]


def item_view(item: Item) -> View:
    return {
        "id": item.id,
        "at": iso(item.at),
        "source": item.origin.source,
        "app": item.app,
        "app_label": item.origin.label,
        "title": item.title,
        "body": item.body,
        "urgency": item.urgency,
        "intent": item.intent,
        "entities": list(item.entities),
        "group": item.group,
        "noise": item.noise,
        "promo": item.promo,
        "repeats": item.repeats,
        "privacy": item.privacy,
        "event_at": optional_iso(item.event_at),
        "pending": item.standing is Standing.PENDING and not item.noise,
    }


def fixture_line(item: Item, *, with_text: bool) -> View:
    """The item as a notification for a bug report. Without text, only the app, time and urgency are left."""
    return {
        "id": item.id,
        "at": iso(item.at),
        "app_name": item.app,
        "summary": item.title if with_text else "",
        "body": item.body if with_text else "",
        "hints": {"urgency": list(Urgency).index(item.urgency)},
    }
