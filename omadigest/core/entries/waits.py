"""How long the person behind an entry has waited."""

from omadigest.core.records.assessment import PEOPLE_WAITING, Addressee, Writer
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import Entry, EntryEvent
from omadigest.core.records.item import Item
from omadigest.core.records.progress import Wait
from omadigest.core.state import Table

DEALT_WITH = frozenset(
    {EntryEvent.MARKED_DONE, EntryEvent.READ, EntryEvent.REPLIED, EntryEvent.READ_ELSEWHERE}
)


def _is_personal(ask: Item) -> bool:
    facts = ask.facts
    return (
        bool(ask.author)
        and facts.writer is Writer.PERSON
        and (facts.direct or facts.addressee is Addressee.ME)
    )


def wait_of(entry: Entry, items: Table[Item], now: Instant) -> Wait | None:
    """From its first ask until now. None if no person asked the user."""
    waits = [
        Wait(id=ask.id, asked_at=ask.at, at=now, origin=ask.origin, author=ask.author)
        for ask in items.among(entry.asks)
        if _is_personal(ask)
    ]
    if entry.author and entry.weight in PEOPLE_WAITING and len({each.app for each in entry.origins}) == 1:
        # Those who wait longest have asks that aged out.
        waits += [
            Wait(id=each.id, asked_at=each.at, at=now, origin=each.origin, author=entry.author)
            for each in entry.snapshots
            if each.id in entry.asks and each.id not in items
        ]
    return min(waits, key=lambda wait: wait.asked_at, default=None)
