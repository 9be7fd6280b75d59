"""What the user does with entries, digests and watches."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from omadigest.api.errors import BadInputError, LimitError
from omadigest.core import limits
from omadigest.core.broker.undo import UndoStack
from omadigest.core.entries.entries import Entries
from omadigest.core.entries.states import HANDLED
from omadigest.core.groups.subjects import own_subject
from omadigest.core.ids import derive
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.memory.episodes import Memory
from omadigest.core.people.directory import Directory
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import Digest, Entry, EntryEvent, EntryState
from omadigest.core.records.episode import Episode, EpisodeKind, Outcome
from omadigest.core.records.item import Standing
from omadigest.core.review.agenda import Agenda
from omadigest.core.review.digests import Digests
from omadigest.core.review.watches import Watches


class Responses:
    def __init__(
        self,
        inbox: Inbox,
        people: Directory,
        memory: Memory,
        entries: Entries,
        agenda: Agenda,
        digests: Digests,
        watches: Watches,
        undo: UndoStack,
    ) -> None:
        self._inbox = inbox
        self._people = people
        self._memory = memory
        self._entries = entries
        self._agenda = agenda
        self._digests = digests
        self._watches = watches
        self._undo = undo
        self._shown: dict[str, frozenset[str]] = {}

    def shown(self, entries: Iterable[Entry]) -> None:
        """Notes which asks the user has been given, since Done must close no others."""
        for entry in entries:
            self._shown.pop(entry.id, None)
            self._shown[entry.id] = frozenset(entry.asks)
        while len(self._shown) > 2 * limits.OPEN_ENTRIES:
            del self._shown[next(iter(self._shown))]

    def done(self, entry_ids: Sequence[str], now: Instant) -> list[Entry]:
        """All of them, or none if one is unknown."""
        found = {entry.id: entry for entry in (self._entries.find(each, now) for each in entry_ids)}
        before = [self._stored(entry) for entry in found.values()]
        self._note_step("done", before)
        return [self._done(entry, now) for entry in before]

    def _note_step(self, name: str, before: Sequence[Entry]) -> None:
        states = [(each.id, each.state, each.snoozed_until) for each in before]
        self._undo.push(name, partial(self._restore, states))

    def _stored(self, entry: Entry) -> Entry:
        return self._entries.table.get(entry.id) or self._entries.deliver(entry, Standing.SEEN)

    def _done(self, entry: Entry, now: Instant) -> Entry:
        self._people.acted_on(self._inbox.items.among(entry.asks))
        self._watches.table.drop_where(lambda watch: not set(watch.sources).isdisjoint(entry.sources))
        unseen = self._inbox.items.among(set(entry.asks) - self._shown.pop(entry.id, frozenset(entry.asks)))
        self._inbox.stand(unseen, Standing.PENDING)
        self._memory.note_entry(entry, derive("episode", Outcome.DONE, entry.id), now, Outcome.DONE)
        return self._entries.move(replace(entry, closed_by=None), EntryEvent.MARKED_DONE, now)

    def _restore(self, states: Sequence[tuple[str, EntryState, Instant | None]], now: Instant) -> list[Entry]:
        restored = []
        for entry_id, state, snoozed_until in states:
            entry = self._entries.table.get(entry_id)
            if state is not EntryState.DONE:
                self._forget_done(entry_id)
            if entry and state is EntryState.OPEN:
                restored.append(self._reopened(replace(entry, snoozed_until=snoozed_until), now))
            elif entry:
                closed = self._entries.move(entry, EntryEvent.MARKED_DONE, now)
                restored.append(
                    closed
                    if state is EntryState.DONE
                    else self._entries.move(closed, EntryEvent.UNDONE_IDLE, now)
                )
        return restored

    def reopen(self, entry_id: str, now: Instant) -> Entry:
        """A snoozed entry wakes."""
        entry = self._entries.find(entry_id, now)
        if entry.snoozed_until is not None:
            self._note_step("reopen", [entry])
            return self._entries.keep(replace(entry, snoozed_until=None, woken_at=now))
        if entry.state not in HANDLED:
            raise BadInputError("That entry is not marked done or closed, so there is nothing to undo.")
        entry = self._stored(entry)
        self._undo.push("reopen", partial(self._close_again, entry.id, entry.closed_as))
        self._forget_done(entry.id)
        if entry.state is EntryState.DONE and not entry.asks:
            return self._entries.move(entry, EntryEvent.UNDONE_IDLE, now)
        return self._reopened(replace(entry, needs_you=True, created_at=now), now)

    def _close_again(self, entry_id: str, event: EntryEvent | None, now: Instant) -> list[Entry]:
        entries = self._entries.table.among([entry_id])
        if event is None or event is EntryEvent.MARKED_DONE:
            return [self._done(entry, now) for entry in entries]
        return [self._entries.move(entry, event, now) for entry in entries]

    def _forget_done(self, entry_id: str) -> None:
        record = derive("episode", Outcome.DONE, entry_id)
        self._memory.forget(lambda episode: episode.id == record)

    def _reopened(self, entry: Entry, now: Instant) -> Entry:
        for item in self._inbox.items.among(entry.asks):
            self._watches.notice(self._inbox.annotate(replace(item, answered_by="")), now, changed=True)
        return self._entries.move(entry, EntryEvent.REOPENED, now)

    def snooze(self, entry_ids: Sequence[str], until: Instant, now: Instant) -> list[Entry]:
        if not 0 < until - now <= limits.LONGEST_SNOOZE:
            raise LimitError(
                f"A snooze must end in the future, within {limits.LONGEST_SNOOZE // limits.DAY} days."
            )
        found = {entry.id: entry for entry in (self._entries.find(each, now) for each in entry_ids)}
        before = [self._stored(entry) for entry in found.values()]
        self._note_step("snooze", before)
        return [self._snooze(entry, until, now) for entry in before]

    def _snooze(self, entry: Entry, until: Instant, now: Instant) -> Entry:
        if entry.event_at is not None and now + limits.MINUTE < entry.event_at < until:
            # Snoozing a reminder must not sleep through its event.
            until = entry.event_at - limits.MINUTE
        if entry.due is not None and now < entry.due - limits.DUE_ALERT and entry.due < until:
            until = entry.due - limits.DUE_ALERT
        self._people.acted_on(self._inbox.items.among(entry.asks))
        return self._entries.move(replace(entry, snoozed_until=until), EntryEvent.SNOOZED, now)

    def seen(self, now: Instant) -> int:
        """Marks all that is pending as seen. What needs the user stays open."""
        count = self._inbox.pending_count
        self._entries.claim_pending(now, lambda _: True)
        # A meeting later in the day does not need the user yet, and has no entry to stay open in.
        coming = {
            ask.id
            for story in self._inbox.stories().values()
            for ask in story.asks
            if (ask.event_at or 0) > now
        }
        seen = [item for item in self._inbox.pending() if item.id not in coming]
        self._inbox.stand(seen, Standing.SEEN)
        self._inbox.dropped.clear()
        self._undo.push("seen", partial(self._unsee, [item.id for item in seen]))
        return count

    def _unsee(self, item_ids: Sequence[str], _now: Instant) -> list[Entry]:
        self._inbox.stand(self._inbox.items.among(item_ids), Standing.PENDING)
        return []

    def read(self, digest: Digest, now: Instant) -> Digest:
        if digest.read_at is not None:
            return digest
        digest = replace(digest, read_at=now)
        self._digests.table.put(digest.id, digest)
        self._memory.keep(
            Episode(
                id=derive("episode", Outcome.READ, digest.id),
                at=now,
                kind=EpisodeKind.OUTCOME,
                subject="",
                label=digest.title[: limits.SUBJECT_LENGTH],
                summary="You read this digest.",
                sources=(),
                origins=(),
                digest=digest.id,
                outcome=Outcome.READ,
            )
        )
        return digest

    def feedback(self, entry_id: str, useful: bool, now: Instant) -> Entry:
        entry = self._entries.keep(replace(self._entries.claim(entry_id, now), useful=useful))
        self._record(entry, Outcome.USEFUL if useful else Outcome.NOT_USEFUL, "feedback", now)
        return entry

    def handed_off(self, entry_id: str, now: Instant) -> None:
        self._record(self._entries.find(entry_id, now), Outcome.HANDOFF, "handoff", now)

    def _record(self, entry: Entry, outcome: Outcome, slot: str, now: Instant) -> None:
        """An entry has one outcome in each slot, so a change of mind replaces the earlier one."""
        self._memory.note_entry(entry, derive("episode", slot, entry.id), now, outcome)
        self._agenda.learn()

    def hide_watch(self, watch_id: str, hidden: bool) -> None:
        if watch_id not in self._entries.table:
            self._watches.table.put(watch_id, replace(self._watches.find(watch_id), hidden=hidden))

    def cancel_watch(self, watch_id: str, now: Instant) -> None:
        """What it held is pending, as before. Clients list a snooze among the watches, by its entry's id."""
        if (entry := self._entries.table.get(watch_id)) and entry.snoozed_until is not None:
            self._entries.keep(replace(entry, snoozed_until=None))
            return
        watch = self._watches.find(watch_id)
        self._watches.table.drop(watch.id)
        items = self._inbox.items.among(watch.sources)
        self._memory.keep(
            Episode(
                id=derive("episode", Outcome.WATCH_CANCELLED, watch.id, now),
                at=now,
                kind=EpisodeKind.OUTCOME,
                subject=own_subject(items[-1]) if items else "",
                label=watch.label,
                summary=watch.reason,
                sources=watch.sources,
                origins=watch.origins,
                outcome=Outcome.WATCH_CANCELLED,
            )
        )
        self._agenda.learn()
