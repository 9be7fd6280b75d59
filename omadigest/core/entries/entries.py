"""The entries: those that are stored, and those that what is still pending would get."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from dataclasses import replace

from omadigest.api.errors import BadInputError, NotFoundError
from omadigest.core import limits
from omadigest.core.config import CurrentConfig
from omadigest.core.entries.ages import Timetable, closes_at, ranked
from omadigest.core.entries.making import lasting_id, make_entry
from omadigest.core.entries.states import HANDLED, moved
from omadigest.core.entries.waits import DEALT_WITH, wait_of
from omadigest.core.groups.bundles import Bundle, bundle, draft
from omadigest.core.groups.story import tell
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.memory.tallies import Tallies
from omadigest.core.records.assessment import PEOPLE_WAITING
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import Entry, EntryEvent, EntryState
from omadigest.core.records.item import Item, Origin, Standing
from omadigest.core.records.proposal import DraftEntry
from omadigest.core.state import Derived, Table
from omadigest.core.wording import cut

_SHORTEST_ID = 4


class Entries:
    def __init__(self, table: Table[Entry], config: CurrentConfig, inbox: Inbox, tallies: Tallies) -> None:
        self.table = table
        self._config = config
        self._inbox = inbox
        self._tallies = tallies
        self._open: dict[str, Entry] = {}
        self._open_by_key: defaultdict[str, set[str]] = defaultdict(set)
        """By each of their subjects and asks."""
        self._numbered: list[str] | None = None
        self._timetable = Derived(
            lambda: Timetable(self._open.values(), config().zone), lambda: (table.edits, config().zone)
        )
        for entry in table.values():
            self._track(entry)

    # Storing

    def build(
        self, drafted: DraftEntry, now: Instant, *, digest: str | None = None, recalled: Iterable[Origin] = ()
    ) -> Entry:
        story = tell(self._inbox.items.among(drafted.sources))
        return make_entry(drafted, story, now, taken=self.table, digest=digest, recalled=recalled)

    def keep(self, entry: Entry) -> Entry:
        self._untrack(entry.id)
        self.table.put(entry.id, entry)
        self._track(entry)
        return entry

    def move(self, entry: Entry, event: EntryEvent, now: Instant) -> Entry:
        after = moved(entry, event, now)
        if entry.state is EntryState.OPEN and event in DEALT_WITH:
            if wait := wait_of(entry, self._inbox.items, now):
                self._tallies.waited(wait)
        elif entry.state is not EntryState.OPEN and after.state is EntryState.OPEN:
            self._tallies.still_waiting(after.asks)
        return entry if after is entry else self.keep(after)

    def deliver(self, entry: Entry, standing: Standing = Standing.DELIVERED) -> Entry:
        """Stores a new entry and acknowledges its sources. It takes over from an open one that had them."""
        items = self._inbox.items.among(entry.sources)
        retold = {item.id for item in items if item.standing is not Standing.PENDING}
        for older in self.open_under(retold):
            if retold.issuperset(older.asks):
                self.move(older, EntryEvent.RETOLD, entry.created_at)
        self._inbox.stand(items, standing)
        self.keep(entry)
        if entry.digest is None:
            self._trim_loose()
        return entry

    def claim(self, entry_id: str, now: Instant) -> Entry:
        """The entry, stored. Acting on one that was still pending marks its sources as seen."""
        entry = self.find(entry_id, now)
        return entry if entry.id in self.table else self.deliver(entry, Standing.SEEN)

    def claim_pending(self, now: Instant, leaving: Callable[[Item], bool]) -> None:
        """Stores the entries of items that will no longer be pending, so that what they ask is not lost."""
        for bundled in self._pending_bundles(now) + self._settled_bundles():
            if any(leaving(item) for story in bundled.stories for item in story.asks or story.items):
                self.deliver(self._of_pending(bundled, now), Standing.SEEN)

    def keep_settled(self, uncited: Container[str], now: Instant) -> None:
        """What closed before any digest came, and earned no line in one, is still listed as handled."""
        for bundled in self._settled_bundles():
            if bundled.stories[0].lead.id in uncited:
                self.deliver(self._of_pending(bundled, now))

    def drop(self, entry_id: str) -> None:
        self._untrack(entry_id)
        self.table.drop(entry_id)

    def _trim_loose(self) -> None:
        """Closed entries outside any digest are kept only so that they can be found and reopened."""
        closed = [each for each in self.table.values() if each.digest is None and each.id not in self._open]
        for entry in closed[: -limits.LOOSE_ENTRIES]:
            self.drop(entry.id)

    def _track(self, entry: Entry) -> None:
        if entry.state is EntryState.OPEN:
            self._open[entry.id] = entry
            for key in (*entry.subjects, *entry.asks):
                self._open_by_key[key].add(entry.id)

    def _untrack(self, entry_id: str) -> None:
        entry = self._open.pop(entry_id, None)
        for key in {*entry.subjects, *entry.asks} if entry else ():
            self._open_by_key[key].discard(entry_id)
            if not self._open_by_key[key]:
                del self._open_by_key[key]

    # Finding

    def stored_open(self) -> list[Entry]:
        return list(self._open.values())

    def open_under(self, keys: Iterable[str]) -> list[Entry]:
        """The stored open entries that have one of these as a subject or an ask."""
        return self.table.among(sorted(set().union(*(self._open_by_key.get(key, ()) for key in keys))))

    def is_open_ask(self, item_id: str) -> bool:
        return item_id in self._open_by_key

    def _pending_bundles(self, now: Instant) -> list[Bundle]:
        return bundle(story for story in self._inbox.stories().values() if story.needs_you(now))

    def _settled_bundles(self) -> list[Bundle]:
        return bundle(story for story in self._inbox.stories().values() if story.resolved and not story.asks)

    def _of_pending(self, bundled: Bundle, now: Instant) -> Entry:
        return self.build(draft(bundled, now, self._config().zone), now)

    def open_count(self, now: Instant) -> int:
        awake = sum(entry.snoozed_until is None for entry in self._open.values())
        return awake + len(self._pending_bundles(now))

    def needing_user(self, now: Instant) -> list[Entry]:
        entries = [entry for entry in self._open.values() if entry.snoozed_until is None]
        entries += [self._of_pending(bundled, now) for bundled in self._pending_bundles(now)]
        return ranked(entries, now, self._config().zone)

    def snoozed(self) -> list[Entry]:
        """The first to wake comes first."""
        asleep = (entry for entry in self._open.values() if entry.snoozed_until is not None)
        return sorted(asleep, key=lambda entry: entry.snoozed_until or 0)

    def handled(self, now: Instant) -> list[Entry]:
        """What has closed lately, the latest first."""
        closed = [entry for entry in self.table.values() if entry.state in HANDLED and entry.asks]
        closed += [self._of_pending(bundled, now) for bundled in self._settled_bundles()]
        recent = (entry for entry in closed if now - (entry.closed_at or entry.at) < limits.HANDLED_AGE)
        return sorted(recent, key=lambda entry: entry.closed_at or entry.at, reverse=True)

    def number(self, entries: Iterable[Entry]) -> None:
        """The numbers hold until the next listing, so that closing the first does not renumber the second."""
        self._numbered = [entry.id for entry in entries]

    def _by_number(self, number: int, now: Instant) -> Entry:
        if self._numbered is None:
            self._numbered = [entry.id for entry in self.needing_user(now)]
        if not 1 <= number <= len(self._numbered):
            raise NotFoundError(f"The last list had no number {number}. `omadigest open` lists the entries.")
        return self.find(self._numbered[number - 1], now)

    def find(self, entry_id: str, now: Instant) -> Entry:
        """Takes an id, its start with or without the prefix, a number, or the id of an item that it cites."""
        if entry := self.table.get(entry_id) or self.holding(entry_id, now):
            return entry
        if entry_id.isdecimal() and len(entry_id) < _SHORTEST_ID:
            return self._by_number(int(entry_id), now)
        start = f"entry_{entry_id.removeprefix('entry_')}"
        pending = {self._id_of(each): each for each in self._pending_bundles(now) + self._settled_bundles()}
        found = [key for key in (*self.table, *pending) if key.startswith(start)]
        if found[1:]:
            found = [key for key in found if key in self._open or key in pending] or found
        if len(found) == 1 and len(start) >= len("entry_") + _SHORTEST_ID:
            return self.table.get(found[0]) or self._of_pending(pending[found[0]], now)
        if found:
            raise BadInputError(f"“{cut(entry_id, 40)}” is too short to name one entry. Give more of the id.")
        raise NotFoundError(f"There is no entry {cut(entry_id, 40)}. `omadigest open` lists the open ones.")

    def _id_of(self, bundled: Bundle) -> str:
        return lasting_id([item for story in bundled.stories for item in story.items], self.table)

    def holding(self, item_id: str, now: Instant) -> Entry | None:
        """The newest entry that cites an item, stored or still pending."""
        item = self._inbox.items.get(item_id)
        if item is None or item.standing is not Standing.PENDING:
            stored = reversed(list(self.table.values()))
            return next((entry for entry in stored if item_id in entry.sources), None)
        story = self._inbox.stories().get(item.subject)
        bundles = self._pending_bundles(now) + self._settled_bundles() if story else []
        own = (each for each in bundles if any(other is story for other in each.stories))
        return next((self._of_pending(each, now) for each in own), None)

    # The passing of time

    def close_due(self, now: Instant) -> None:
        candidates = self._open.values() if self._timetable().first_close <= now else ()
        for entry in [entry for entry in candidates if closes_at(entry) <= now]:
            is_over = entry.over_at is not None and entry.over_at <= now
            self.move(entry, EntryEvent.EVENT_PASSED if is_over else EntryEvent.TIMED_OUT, now)
        if (surplus := len(self._open) - limits.OPEN_ENTRIES) > 0:
            # A flood of failures must not push out the person who has waited longest.
            by_worth = sorted(
                self._open.values(),
                key=lambda entry: ((entry.due or 0) > now, entry.weight in PEOPLE_WAITING, entry.at),
            )
            for entry in by_worth[:surplus]:
                self.move(entry, EntryEvent.TIMED_OUT, now)

    def wake_snoozed(self, now: Instant) -> list[Entry]:
        # A time further ahead than any snooze may ask for means that the clock was set back.
        due = [
            each
            for each in self.snoozed()
            if not now < (each.snoozed_until or 0) <= now + limits.LONGEST_SNOOZE
        ]
        return [self.keep(replace(entry, snoozed_until=None, woken_at=now)) for entry in due]

    def next_change(self, now: Instant) -> Instant | None:
        """When an entry next moves, or a pending meeting starts or stops needing the user."""
        meetings = self._inbox.pending_meetings
        times = [meetings.next_time(now, shift) for shift in (-limits.EVENT_PREP, limits.MEETING_LENGTH)]
        times.append(self._timetable().next_change(now))
        return min((time for time in times if time is not None), default=None)
