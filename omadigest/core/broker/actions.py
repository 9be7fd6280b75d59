"""What the user does, as a host tells it to the broker."""

from collections.abc import Iterable, Sequence
from functools import partial

from omadigest.core import limits
from omadigest.core.broker.readings import Readings
from omadigest.core.broker.undo import TakenBack
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import Digest, Entry, EntryEvent
from omadigest.core.records.people import Correction, Tier, Verdict
from omadigest.core.records.vocabulary import Trigger
from omadigest.core.review.agenda import Request


class Actions(Readings):
    def request_digest(self, now: Instant, template: str | None = None) -> str:
        """The + request. Returns the id that the `ReviewEnded` effect will carry."""
        items = tuple(self._inbox.pending())
        return self._reviews.start(Request(trigger=Trigger.MANUAL, items=items, template=template), now)

    def shown(self, entries: Iterable[Entry]) -> None:
        self._responses.shown(entries)

    def number(self, entries: Iterable[Entry]) -> None:
        self._entries.number(entries)

    def done(self, entry_ids: Sequence[str], now: Instant) -> list[Entry]:
        return self._responses.done(entry_ids, now)

    def snooze(self, entry_ids: Sequence[str], until: Instant, now: Instant) -> list[Entry]:
        return self._responses.snooze(entry_ids, until, now)

    def reopen(self, entry_id: str, now: Instant) -> Entry:
        return self._responses.reopen(entry_id, now)

    def undo(self, now: Instant) -> TakenBack:
        """Takes back the user's last step."""
        return self._undo.undo(now)

    def looked_at(self, item_id: str, event: EntryEvent, now: Instant) -> None:
        """Its popup was clicked or answered, or its app says that it was read."""
        if (item := self._inbox.items.get(item_id)) and self._following.looked_at(item, event, now):
            self._people.acted_on([item] if event is not EntryEvent.READ_ELSEWHERE else [])

    def feedback(self, entry_id: str, useful: bool, now: Instant) -> Entry:
        entry = self._responses.feedback(entry_id, useful, now)
        if entry.needs_you and not useful:
            self.correct(entry.id, Verdict.NOT_FOR_ME, now)
        return self.entry(entry.id, now)

    def correct(self, some_id: str, verdict: Verdict, now: Instant, also: Sequence[str] = ()) -> Correction:
        """All of them are one step. Returns the first's correction."""
        made = self._teaching.correct([some_id, *also], verdict, now)
        self._undo.push(verdict, partial(self._teaching.take_back, [each.id for each in made]))
        return made[0]

    def delete_correction(self, correction_id: str | None, now: Instant) -> None:
        self._teaching.delete(correction_id, now)
        self.state.wipe = True

    def set_tier(self, name: str, tier: Tier, now: Instant) -> None:
        self._teaching.set_tier(name, tier, now)

    def forget_person(self, name: str, now: Instant) -> None:
        self._teaching.forget_person(name, now)
        self.state.wipe = True

    def claim(self, entry_id: str, now: Instant) -> Entry:
        return self._entries.claim(entry_id, now)

    def handed_off(self, entry_id: str, now: Instant) -> None:
        self._responses.handed_off(entry_id, now)

    def mark_seen(self, now: Instant) -> int:
        return self._responses.seen(now)

    def mark_read(self, digest: Digest, now: Instant) -> Digest:
        return self._responses.read(digest, now)

    def hide_watch(self, watch_id: str, hidden: bool) -> None:
        self._responses.hide_watch(watch_id, hidden)

    def cancel_watch(self, watch_id: str, now: Instant) -> None:
        self._responses.cancel_watch(watch_id, now)

    def dismiss_suggestion(self, suggestion_id: str, now: Instant) -> None:
        self.state.dismissals.drop_where(lambda until: until <= now)
        self.state.dismissals.put(suggestion_id, now + limits.SUGGESTION_DISMISSAL)

    def welcomed(self) -> None:
        self.state.marks.advance(welcomed=True)

    def closing_offered(self) -> None:
        self.state.marks.advance(closing_offered=True)

    def quiet_explained(self) -> None:
        self.state.marks.advance(quiet_explained=True)
