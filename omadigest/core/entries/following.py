"""What later items, popups and corrections do to the entries."""

from collections.abc import Sequence, Set
from dataclasses import replace

from omadigest.core import limits
from omadigest.core.entries.entries import Entries
from omadigest.core.entries.making import dated
from omadigest.core.groups.answers import Answer, answers, may_answer
from omadigest.core.groups.subjects import thread_subject
from omadigest.core.ids import fresh
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.records.assessment import NEEDS_YOU
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import Digest, Entry, EntryEvent, EntryState
from omadigest.core.records.item import Item, Stage, Standing
from omadigest.core.records.vocabulary import Intent
from omadigest.core.state import Table
from omadigest.core.wording import cut

# Looking at one of these is not doing it.
_WORK = frozenset({Intent.FAILURE, Intent.REVIEW, Intent.ASSIGNMENT, Intent.DEADLINE})
_ACKNOWLEDGED = "Acknowledged."


def _is_brief(ask: Item) -> bool:
    is_coming = (ask.event_at or ask.due or 0) > ask.last_at + limits.MEETING_ALERT
    return ask.guess is not None and ask.guess.brief and ask.intent not in _WORK and not is_coming


class Following:
    def __init__(self, digests: Table[Digest], inbox: Inbox, entries: Entries) -> None:
        self._digests = digests
        self._inbox = inbox
        self._entries = entries

    # Later items

    def news(self, item: Item, settled: Sequence[Item], now: Instant) -> None:
        """Closes the open entries that it resolves, and takes over the one whose matter it carries on."""
        # An entry knows a subject only as its own app named it.
        told = [each.id for each in self._inbox.group_of(item)] if item.thing or item.repeat_of else []
        related = self._entries.open_under((thread_subject(item.subject), item.topic, *item.entities, *told))
        items = self._inbox.items
        asks = [ask for entry in related for ask in items.among(entry.asks[: limits.GROUP_ITEMS])]
        asks = [ask for ask in asks if ask.subject == item.subject]
        effect, answered = Answer.RESOLVES, list[Item]()
        if asks and may_answer(item):
            # It may mean something newer, which no digest has yet.
            pending = [each for each in self._inbox.pending_in_group(item) if each.needs_user]
            effect, answered = answers(item, [*asks, *pending])
        if item.needs_user and item.standing is Standing.PENDING:
            own = {ask.id for ask in asks}
            if entry := next((each for each in related if own.issuperset(each.asks)), None):
                self._take_over(entry, item, {ask.id for ask in answered}, now)
        if item.stage is Stage.TAKEN:
            self._acknowledge({ask.id for ask in asks if ask.thing})
        event = EntryEvent.ANSWERED if effect is Answer.RESOLVES else EntryEvent.RETOLD
        self.close_asks({ask.id for ask in (*answered, *settled)}, event, now, by=item.id)

    def _acknowledge(self, asks: Set[str]) -> None:
        """Somebody is on it, so it pages no more. It stays open until it is resolved."""
        for entry in self._entries.open_under(asks):
            if len(entry.asks) == 1 and not entry.detail.startswith(_ACKNOWLEDGED):
                detail = cut(f"{_ACKNOWLEDGED}\n{entry.detail}".strip(), limits.DETAIL_LENGTH)
                self._entries.keep(replace(entry, detail=detail, opened=True))

    def _take_over(self, entry: Entry, item: Item, restated: Set[str], now: Instant) -> None:
        """Its asks wait beside the new one, under its id. Its digest keeps a copy of what it said then."""
        self._inbox.annotate(replace(item, entry=entry.id))
        self._inbox.stand(self._inbox.items.among(set(entry.asks) - restated), Standing.PENDING)
        self._entries.drop(entry.id)
        digest = self._digests.get(entry.digest or "")
        left = tuple(ask for ask in entry.asks if ask in restated)
        copy = replace(entry, id=fresh(self._entries.table, "entry", entry.id, item.id), asks=left)
        if digest or left:
            # What the item restated is open again if the item is erased.
            self._entries.move(replace(copy, closed_by=item.id if left else None), EntryEvent.RETOLD, now)
        if digest:
            sections = tuple(
                replace(
                    section, entries=tuple(copy.id if key == entry.id else key for key in section.entries)
                )
                for section in digest.sections
            )
            self._digests.put(digest.id, replace(digest, sections=sections))

    def repeated(self, item: Item, now: Instant) -> Entry | None:
        """What comes again after it was dealt with is open again. Returns the entry, if so."""
        if item.standing is Standing.PENDING or not item.needs_user or self._entries.is_open_ask(item.id):
            return None
        entry = self._entries.holding(item.id, now)
        if entry is None or entry.state not in (EntryState.DONE, EntryState.RESOLVED):
            return None
        again = replace(
            entry, needs_you=True, asks=(item.id,), at=item.last_at, count=entry.count + 1, opened=False
        )
        return self._entries.move(again, EntryEvent.CAME_AGAIN, now)

    def close_asks(self, asks: Set[str], event: EntryEvent, now: Instant, by: str | None = None) -> None:
        """An entry closes when it has none left."""
        for entry in self._entries.open_under(asks):
            if left := tuple(ask for ask in entry.asks if ask not in asks):
                known = self._inbox.items.among(left)
                # An ask that has aged out may be the one with the date.
                self._entries.keep(
                    replace(dated(entry, known) if len(known) == len(left) else entry, asks=left)
                )
            else:
                self._entries.move(replace(entry, closed_by=by), event, now)

    # Popups

    def looked_at(self, item: Item, event: EntryEvent, now: Instant) -> Entry | None:
        """The user has read its conversation up to here. Returns the entry that this concerned, if any."""
        entry = self._entries.holding(item.id, now)
        if entry is None or entry.state is not EntryState.OPEN:
            return None
        entry = self._entries.claim(entry.id, now)
        seen = [ask for ask in self._inbox.items.among(entry.asks) if ask.at <= item.last_at]
        if len(seen) == len(entry.asks) and all(map(_is_brief, seen)):
            return self._entries.move(entry, event, now)
        return self._entries.keep(replace(entry, opened=True))

    # Corrections

    def reassessed(self, changed: Set[str], now: Instant) -> None:
        """Follows the items that were corrected, or whose need a correction or a tier has changed."""
        for entry in [entry for entry in self._entries.table.values() if not changed.isdisjoint(entry.asks)]:
            asks = self._inbox.items.among(entry.asks)
            needed = len(asks) < len(entry.asks) or any(ask.needs_user for ask in asks)
            if entry.state is EntryState.OPEN and not needed:
                self._entries.move(replace(entry, needs_you=False), EntryEvent.NOT_NEEDED, now)
            elif asks and needed and entry.state in (EntryState.OPEN, EntryState.NOTED):
                self.needed(entry, asks, now)

    def needed(self, entry: Entry, asks: Sequence[Item], now: Instant) -> Entry:
        weight = max(NEEDS_YOU, *(ask.assessment.score for ask in asks))
        ids = entry.asks if entry.state is EntryState.OPEN else tuple(ask.id for ask in asks)
        return self._entries.move(
            replace(entry if entry.due else dated(entry, asks), needs_you=True, asks=ids, weight=weight),
            EntryEvent.NEEDED,
            now,
        )
