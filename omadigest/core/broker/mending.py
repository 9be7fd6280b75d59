"""Makes the state whole again after stored rows were lost. What cannot be known is assumed to be private."""

from collections.abc import Iterable
from dataclasses import replace

from omadigest.core.records.base import Instant
from omadigest.core.records.finding import Told
from omadigest.core.records.item import Item
from omadigest.core.records.progress import Consent
from omadigest.core.records.vocabulary import CHAT_KINDS, AppKind, Privacy
from omadigest.core.state import State


def mend(state: State, lost_feeds: Iterable[str], now: Instant) -> None:
    """Items need no mending: they age out, so whatever cites one copes without it."""
    if not state.marks:
        _restart_marks(state, now)
    if state.marks.progress.forgotten_at is not None:
        for feed in lost_feeds:
            state.told.put(feed, Told(is_lost=True))
    _mend_entries(state)
    _mend_digests(state)


def _restart_marks(state: State, now: Instant) -> None:
    """Anything up to now may have been forgotten on purpose."""
    messengers = {item.app: item.origin for item in state.items.values() if _is_counted_messenger(item)}
    state.marks.advance(
        heard_until=now,
        forgotten_at=now,
        consents=tuple(
            Consent(origin=replace(origin, default=Privacy.COUNT), asking=True)
            for origin in messengers.values()
        ),
        # None would pass for an upgrade, at which apps inherit the right to keep their stored text.
        textless=() if any(state.tables[name] for name in state.tables.keys() - {"marks"}) else None,
    )


def _is_counted_messenger(item: Item) -> bool:
    origin = item.origin
    may_be_private = origin.default is Privacy.COUNT or origin.kind in (*CHAT_KINDS, AppKind.PHONE)
    return may_be_private and not item.privacy.keeps_text


def _mend_entries(state: State) -> None:
    """Without its digest an entry would never age out."""
    for entry in list(state.entries.values()):
        if entry.digest is not None and entry.digest not in state.digests:
            state.entries.put(entry.id, replace(entry, digest=None))


def _mend_digests(state: State) -> None:
    for digest in list(state.digests.values()):
        if all(entry in state.entries for entry in digest.entry_ids):
            continue
        sections = tuple(
            replace(section, entries=kept)
            for section in digest.sections
            if (kept := tuple(entry for entry in section.entries if entry in state.entries))
        )
        if sections or digest.rest:
            # Erasure would have found the conversation's name by way of the lost entry.
            state.digests.put(digest.id, replace(digest, sections=sections, conversation=""))
        else:
            state.digests.drop(digest.id)
