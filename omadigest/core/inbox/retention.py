"""Keeps the retained items within their limits."""

from dataclasses import replace

from omadigest.core import limits
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import Rest
from omadigest.core.records.item import Item, Standing


def make_room(inbox: Inbox) -> None:
    """Delivered items go first, then the noisiest app's, so a flood only ever evicts itself."""
    while len(inbox.items) > limits.ITEMS or inbox.size > limits.ITEM_BYTES:
        if inbox.settled:
            oldest = next(iter(inbox.settled))
        else:
            by_app = inbox.pending_by_app
            over_count = len(inbox.items) > limits.ITEMS
            app = max(by_app, key=lambda app: len(by_app[app]) if over_count else inbox.pending_size[app])
            oldest = next(iter(by_app[app]))
        _evict(inbox, inbox.items[oldest])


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
