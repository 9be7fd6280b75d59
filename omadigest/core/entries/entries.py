"""The life of an entry: made from a draft, open while it needs the user, then closed."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from omadigest.api.errors import NotFoundError
from omadigest.core import limits
from omadigest.core.config import CurrentConfig
from omadigest.core.entries.states import EntryEvent, first_state, moved
from omadigest.core.groups.answers import Answer, answers, may_answer
from omadigest.core.groups.bundles import bundle, draft
from omadigest.core.groups.quotes import label
from omadigest.core.groups.story import Story, tell
from omadigest.core.groups.subjects import own_subject
from omadigest.core.ids import fresh
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import Entry, EntryState, Snapshot
from omadigest.core.records.item import Item, Origin, Standing
from omadigest.core.records.proposal import DraftEntry
from omadigest.core.state import Table
from omadigest.core.wording import cut


def snapshots(items: Sequence[Item]) -> tuple[Snapshot, ...]:
    """Of the newest items that have text."""
    return tuple(
        Snapshot(
            id=item.id,
            at=item.last_at,
            origin=item.origin,
            title=(title := cut(item.title, limits.HEADLINE_LENGTH)),
            body=cut(item.body, limits.SNAPSHOT_LENGTH - len(title)),
            repeats=item.repeats,
        )
        for item in items[-limits.SNAPSHOTS_PER_ROW :]
        if item.privacy.keeps_text
    )


def _as_of(named: Item, stories: Sequence[Story]) -> list[Story]:
    """The stories as the user saw them. What has been asked since must not be swept up with them."""
    if all(ask.at <= named.at for story in stories for ask in story.asks):
        return list(stories)
    seen = ([item for item in story.items if item.at <= named.at] for story in stories)
    return [tell(items) for items in seen if items]


def _nearness(entry: Entry, now: Instant) -> float:
    """What starts or is due within the hour comes first, the soonest on top."""
    if entry.event_at is None or entry.event_at < now - limits.MEETING_ALERT:
        return 0
    return max(0, limits.HOUR - (entry.event_at - now))


def closes_at(entry: Entry) -> Instant:
    expiry = max(entry.created_at, entry.snoozed_until or 0) + limits.OPEN_AGE
    return expiry if entry.over_at is None else min(expiry, entry.over_at)


class Entries:
    def __init__(self, table: Table[Entry], config: CurrentConfig, inbox: Inbox) -> None:
        self.table = table
        self._config = config
        self._inbox = inbox
        self._closing: dict[str, Instant] = {}
        self._open_by_subject: defaultdict[str, set[str]] = defaultdict(set)
        for entry in self.table.values():
            self._track(entry)

    def build(
        self, drafted: DraftEntry, now: Instant, *, digest: str | None = None, recalled: Iterable[Origin] = ()
    ) -> Entry:
        story = tell(self._inbox.items.among(drafted.sources))
        items, lead = story.items, story.lead
        asks = story.asks or (lead,)
        return Entry(
            id=self._id_for(items),
            digest=digest,
            created_at=now,
            at=items[-1].last_at,
            headline=drafted.headline,
            detail=drafted.detail,
            intent=drafted.intent,
            needs_you=drafted.needs_you,
            weight=story.weight,
            state=first_state(needs_you=drafted.needs_you),
            sources=drafted.sources,
            snapshots=snapshots(items),
            origins=tuple(dict.fromkeys([*(item.origin for item in items), *recalled])),
            subjects=tuple(dict.fromkeys(own_subject(item) for item in (lead, *items)))[: limits.GROUP_ITEMS],
            label=label(lead),
            entities=tuple(dict.fromkeys(key for item in items for key in item.entities))[
                : limits.ITEM_ENTITIES
            ],
            asks=tuple(ask.id for ask in asks) if drafted.needs_you else (),
            over_at=story.over_at,
            link=next((item.link for item in (lead, *items) if item.link and item.is_trusted), ""),
            event_at=lead.event_at,
            count=sum(item.repeats for item in items),
            recalled=drafted.recalled,
            rule=next((item.rule for item in (lead, *items) if item.rule), None),
            by_model=drafted.by_model,
        )

    def _id_for(self, items: Sequence[Item]) -> str:
        """From the newest source that needs the user, so a digest keeps the id that it had while pending."""
        newest_first = sorted(items, key=lambda item: -item.at)
        named = next((item for item in newest_first if item.needs_user), newest_first[0])
        return fresh(self.table, "entry", named.id)

    def keep(self, entry: Entry) -> Entry:
        self.table.put(entry.id, entry)
        self._track(entry)
        return entry

    def move(self, entry: Entry, event: EntryEvent) -> Entry:
        return self.keep(moved(entry, event))

    def deliver(self, entry: Entry, standing: Standing = Standing.DELIVERED) -> Entry:
        """Stores a new entry and acknowledges its sources. It takes over from an open one that had them."""
        items = self._inbox.items.among(entry.sources)
        retold = {item.id for item in items if item.standing is not Standing.PENDING}
        for older in self.stored_open() if retold else ():
            if retold.issuperset(older.asks):
                self.move(older, EntryEvent.RETOLD)
        self._inbox.stand(items, standing)
        self.keep(entry)
        if entry.digest is None:
            self.trim_loose()
        return entry

    def drop(self, entry_id: str) -> None:
        if entry := self.table.get(entry_id):
            self._untrack(entry)
            self.table.drop(entry_id)

    def trim_loose(self) -> None:
        """Closed entries outside any digest are kept only so that Done can be undone."""
        loose = [entry for entry in self.table.values() if entry.digest is None]
        closed = [entry for entry in loose if entry.state is not EntryState.OPEN]
        for entry in closed[: max(0, len(loose) - limits.LOOSE_ENTRIES)]:
            self.drop(entry.id)

    def _track(self, entry: Entry) -> None:
        if entry.state is EntryState.OPEN:
            self._closing[entry.id] = closes_at(entry)
            for subject in entry.subjects:
                self._open_by_subject[subject].add(entry.id)
        else:
            self._untrack(entry)

    def _untrack(self, entry: Entry) -> None:
        if self._closing.pop(entry.id, None) is None:
            return
        for subject in entry.subjects:
            self._open_by_subject[subject].discard(entry.id)
            if not self._open_by_subject[subject]:
                del self._open_by_subject[subject]

    def stored_open(self) -> list[Entry]:
        return self.table.among(self._closing)

    def pending_bundles(self, now: Instant) -> list[list[Story]]:
        return bundle(story for story in self._inbox.stories().values() if story.needs_you(now))

    def of_pending(self, stories: Sequence[Story], now: Instant) -> Entry:
        """The entry that these would get. It is not stored."""
        return self.build(draft(stories, now, self._config().zone), now)

    def open_count(self, now: Instant) -> int:
        awake = sum(entry.snoozed_until is None for entry in self.stored_open())
        return awake + len(self.pending_bundles(now))

    def needing_user(self, now: Instant) -> list[Entry]:
        entries = [entry for entry in self.stored_open() if entry.snoozed_until is None]
        entries += [self.of_pending(stories, now) for stories in self.pending_bundles(now)]
        return sorted(
            entries, key=lambda entry: (_nearness(entry, now), entry.weight, entry.at), reverse=True
        )

    def find(self, entry_id: str, now: Instant) -> Entry:
        if entry := self.table.get(entry_id):
            return entry
        for stories in self.pending_bundles(now):
            sources = (item for story in stories for item in story.items)
            if named := next((item for item in sources if self._id_for([item]) == entry_id), None):
                return replace(self.of_pending(_as_of(named, stories), now), id=entry_id)
        raise NotFoundError(f"There is no entry {cut(entry_id, 40)}. `omadigest open` lists the open ones.")

    def claim(self, entry_id: str, now: Instant) -> Entry:
        """The entry, stored. Acting on one that was still pending marks its sources as seen."""
        entry = self.find(entry_id, now)
        return entry if entry.id in self.table else self.deliver(entry, Standing.SEEN)

    def answer_with(self, item: Item) -> None:
        """Closes the open entries that this item resolves, or whose place it takes."""
        keys = (item.subject, item.topic, *item.entities)
        related = sorted(set().union(*(self._open_by_subject.get(key, ()) for key in keys)))
        if not (related and may_answer(item)):
            return
        entries, inbox = self.table.among(related), self._inbox
        asks = [ask for entry in entries for ask in inbox.items.among(entry.asks[: limits.GROUP_ITEMS])]
        # It may mean something newer, which no digest has yet.
        asks += [each for each in inbox.pending_in_group(item) if each.needs_user]
        effect, answered = answers(item, (ask for ask in asks if ask.subject == item.subject))
        closing = EntryEvent.ANSWERED if effect is Answer.RESOLVES else EntryEvent.RETOLD
        for entry in entries:
            self._settle(entry, {ask.id for ask in answered}, closing, item)

    def withdraw(self, item: Item) -> None:
        for entry in self.stored_open():
            self._settle(entry, {item.id}, EntryEvent.ANSWERED, item)

    def _settle(self, entry: Entry, answered: Container[str], closing: EntryEvent, by: Item) -> None:
        left = tuple(ask for ask in entry.asks if ask not in answered)
        if left == entry.asks:
            return
        if left:
            self.keep(replace(entry, asks=left))
        else:
            self.move(replace(entry, closed_by=by.id), closing)

    def close_due(self, now: Instant) -> None:
        for entry in self.table.among([key for key, at in self._closing.items() if at <= now]):
            is_over = entry.over_at is not None and entry.over_at <= now
            self.move(entry, EntryEvent.EVENT_PASSED if is_over else EntryEvent.TIMED_OUT)

    def next_closing(self) -> Instant | None:
        return min(self._closing.values(), default=None)

    def next_pending_change(self, now: Instant) -> Instant | None:
        """When a pending meeting next starts or stops needing the user."""
        meetings = self._inbox.pending_meetings
        times = (meetings.next_time(now, shift) for shift in (-limits.EVENT_PREP, limits.MEETING_LENGTH))
        return min((time for time in times if time is not None), default=None)
