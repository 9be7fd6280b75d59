"""What the user does with entries, digests and watches."""

from dataclasses import replace

from omadigest.api.errors import BadInputError, LimitError
from omadigest.core import limits
from omadigest.core.alerts import grounds
from omadigest.core.alerts.alerts import Alerts
from omadigest.core.entries.entries import Entries
from omadigest.core.entries.states import EntryEvent
from omadigest.core.groups.subjects import own_subject
from omadigest.core.ids import derive
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.memory.episodes import Memory
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import Digest, Entry, EntryState
from omadigest.core.records.episode import Episode, EpisodeKind, Outcome
from omadigest.core.records.item import Standing
from omadigest.core.records.ledger import WatchKind
from omadigest.core.records.vocabulary import Trigger
from omadigest.core.review.agenda import Agenda
from omadigest.core.review.digests import Digests
from omadigest.core.review.watches import Watches


class Responses:
    def __init__(
        self,
        inbox: Inbox,
        memory: Memory,
        entries: Entries,
        alerts: Alerts,
        agenda: Agenda,
        digests: Digests,
        watches: Watches,
    ) -> None:
        self._inbox = inbox
        self._memory = memory
        self._entries = entries
        self._alerts = alerts
        self._agenda = agenda
        self._digests = digests
        self._watches = watches

    def done(self, entry_id: str, now: Instant) -> Entry:
        entry = replace(self._entries.claim(entry_id, now), closed_by=None)
        self._watches.table.drop_where(lambda watch: not set(watch.sources).isdisjoint(entry.sources))
        return self._entries.move(replace(entry, snoozed_until=None), EntryEvent.MARKED_DONE)

    def undo(self, entry_id: str, now: Instant) -> Entry:
        entry = self._entries.find(entry_id, now)
        if entry.state is not EntryState.DONE:
            raise BadInputError("That entry is not marked done, so there is nothing to undo.")
        for item in self._inbox.items.among(entry.asks):
            self._watches.notice(item, now, changed=True)
        event = EntryEvent.UNDONE if entry.needs_you else EntryEvent.UNDONE_IDLE
        return self._entries.move(replace(entry, created_at=now), event)

    def snooze(self, entry_id: str, now: Instant, seconds: float = limits.SNOOZE) -> Entry:
        if not 0 < seconds <= limits.WATCH_AHEAD:
            raise LimitError("An entry can be snoozed for up to 24 hours.")
        entry = self._entries.find(entry_id, now)
        is_snoozed = any(watch.entry == entry.id for watch in self._watches.table.values())
        if not (is_snoozed or self._watches.has_room):
            raise LimitError(f"All {limits.WATCHES} watches are in use. Cancel one, then snooze again.")
        until = now + seconds
        if entry.event_at is not None and now + limits.MINUTE < entry.event_at < until:
            # Snoozing a reminder must not sleep through its event.
            until = entry.event_at - limits.MINUTE
        entry = self._entries.claim(entry_id, now)
        over_at = entry.over_at if entry.over_at is not None and entry.over_at > until else None
        asks = entry.asks or entry.sources[-1:]
        entry = replace(entry, snoozed_until=until, asks=asks, over_at=over_at)
        self._watches.snooze(entry, until, now)
        return self._entries.move(entry, EntryEvent.SNOOZED)

    def wake_snoozed(self, now: Instant) -> None:
        for watch in self._watches.due(WatchKind.SNOOZE, now):
            self._watches.table.drop(watch.id)
            entry = self._unsnooze(watch.entry, now)
            items = self._inbox.items.among(entry.sources) if entry else []
            if entry and grounds.may_alert(items) and self._alerts.can_send and self._alerts.has_room(now):
                self._alerts.send(entry, now, trigger=Trigger.WATCH, about=[])

    def _unsnooze(self, entry_id: str | None, now: Instant) -> Entry | None:
        entry = self._entries.table.get(entry_id or "")
        if entry is None or entry.state is not EntryState.OPEN:
            return None
        return self._entries.keep(replace(entry, snoozed_until=None, created_at=now))

    def seen(self) -> int:
        """Marks all that is pending as seen."""
        pending = self._inbox.pending()
        self._inbox.stand(pending, Standing.SEEN)
        self._inbox.dropped.clear()
        return len(pending)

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
        self._watches.table.put(watch_id, replace(self._watches.find(watch_id), hidden=hidden))

    def cancel_watch(self, watch_id: str, now: Instant) -> None:
        """What it held is pending, or open, as before."""
        watch = self._watches.find(watch_id)
        self._watches.table.drop(watch.id)
        self._unsnooze(watch.entry, now)
        items = self._inbox.items.among(watch.sources)
        self._memory.keep(
            Episode(
                id=derive("episode", Outcome.WATCH_CANCELLED, watch.id, now),
                at=now,
                kind=EpisodeKind.OUTCOME,
                # Ending a snooze early says nothing against its subject.
                subject=own_subject(items[-1]) if items and watch.entry is None else "",
                label=watch.label,
                summary=watch.reason,
                sources=watch.sources,
                origins=watch.origins,
                outcome=Outcome.WATCH_CANCELLED,
            )
        )
        self._agenda.learn()
