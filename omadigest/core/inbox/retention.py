"""Keeps the retained items within their limits."""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain, islice

from omadigest.core import limits
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import Rest
from omadigest.core.records.item import Item, Standing


def make_room(inbox: Inbox, is_open_ask: Callable[[str], bool]) -> None:
    """The noisiest app's items go, so a flood evicts only itself: the delivered first, open asks last."""
    while len(inbox.items) > limits.ITEMS or inbox.size > limits.ITEM_BYTES:
        load = inbox.count_by_app if len(inbox.items) > limits.ITEMS else inbox.size_by_app
        app = max(load, key=load.__getitem__)
        settled, pending = inbox.settled_by_app.get(app, {}), inbox.pending_by_app.get(app, {})
        spare = (key for key in islice(settled, limits.OPEN_ENTRIES) if not is_open_ask(key))
        _evict(inbox, inbox.items[next(chain(spare, pending, settled))])


def age_out(inbox: Inbox, now: Instant) -> Instant | None:
    """Removes what is too old. Returns when that will next be so of anything."""
    for item in [item for item in inbox.items.values() if item.last_at + limits.ITEM_AGE <= now]:
        _evict(inbox, item)
    return min((item.last_at + limits.ITEM_AGE for item in inbox.items.values()), default=None)


def _evict(inbox: Inbox, item: Item) -> None:
    inbox.remove(item)
    if item.standing is Standing.PENDING:
        dropped = inbox.dropped
        known = dropped.get(item.app, Rest(origins=(), count=0, sources=()))
        origins = tuple(dict.fromkeys((*known.origins, item.origin)))
        dropped.put(item.app, replace(known, origins=origins, dropped=known.dropped + item.repeats))
