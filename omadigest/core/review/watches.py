"""Watches: promises to come back to a subject at a set time, or sooner on news."""

from dataclasses import replace

from omadigest.api.errors import NotFoundError
from omadigest.core import limits
from omadigest.core.clock import clock_time
from omadigest.core.config import CurrentConfig
from omadigest.core.groups.answers import is_answered
from omadigest.core.groups.quotes import label
from omadigest.core.groups.subjects import own_subject
from omadigest.core.ids import derive
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.memory.episodes import Memory
from omadigest.core.memory.ledger import Ledger
from omadigest.core.records.base import Instant
from omadigest.core.records.episode import Episode, EpisodeKind
from omadigest.core.records.item import Item, Standing
from omadigest.core.records.ledger import Action, Watch, WatchKind
from omadigest.core.records.proposal import HoldProposal
from omadigest.core.records.vocabulary import Intent, Trigger
from omadigest.core.state import Table
from omadigest.core.wording import cut


def upcoming_event(item: Item, now: Instant) -> Instant | None:
    is_event = item.intent in (Intent.MEETING, Intent.DEADLINE) and item.needs_user
    return item.event_at if is_event and item.event_at is not None and item.event_at > now else None


class Watches:
    def __init__(
        self,
        table: Table[Watch],
        config: CurrentConfig,
        inbox: Inbox,
        memory: Memory,
        ledger: Ledger,
    ) -> None:
        self.table = table
        self._config = config
        self._inbox = inbox
        self._memory = memory
        self._ledger = ledger

    @property
    def has_room(self) -> bool:
        return len(self.table) < limits.WATCHES

    def find(self, watch_id: str) -> Watch:
        if watch := self.table.get(watch_id):
            return watch
        raise NotFoundError(f"There is no watch {cut(watch_id, 40)}. `omadigest watches` lists them.")

    def hold_on(self, subject: str) -> Watch | None:
        return self.table.get(derive("watch", WatchKind.HOLD, subject))

    def due(self, kind: WatchKind, now: Instant) -> list[Watch]:
        # A time further ahead than any watch may ask for means that the clock was set back.
        return [
            watch
            for watch in self.table.values()
            if watch.kind is kind and not now < watch.wake_at <= now + limits.WATCH_AGE
        ]

    def notice(self, item: Item, now: Instant, *, changed: bool) -> None:
        """Wakes what was waiting for this item, and starts or moves event prep."""
        items = self._inbox.items
        for watch in [watch for watch in self.table.values() if watch.subject == item.subject]:
            if watch.kind is WatchKind.HOLD:
                if watch.on_change if changed else watch.on_news:
                    self.table.put(watch.id, replace(watch, wake_at=min(watch.wake_at, now + limits.SETTLE)))
            else:
                events = items.among(watch.sources)
                if not events or any(event.id == item.id or is_answered(event, [item]) for event in events):
                    self.table.drop(watch.id)
        starts = upcoming_event(item, now)
        if starts is not None and limits.EVENT_PREP < starts - now <= limits.EVENT_AHEAD:
            self._prepare_for(item, starts, now)

    def _prepare_for(self, item: Item, starts: Instant, now: Instant) -> None:
        wake_at = starts - limits.EVENT_PREP
        if not self.has_room:
            # The nearest events are the ones to prepare for.
            events = [watch for watch in self.table.values() if watch.kind is WatchKind.EVENT]
            furthest = max(events, key=lambda watch: watch.wake_at, default=None)
            if furthest is None or furthest.wake_at <= wake_at:
                self._ledger.decide(now, Trigger.EVENT, Action.ERROR, (item.id,), reason="No watch is left.")
                return
            self.table.drop(furthest.id)
        word = "Due" if item.intent is Intent.DEADLINE else "Starts"
        watch = Watch(
            id=derive("watch", WatchKind.EVENT, item.id),
            kind=WatchKind.EVENT,
            subject=item.subject,
            label=label(item),
            reason=f"{word} {clock_time(starts, wake_at, self._config().zone)}",
            sources=(item.id,),
            origins=(item.origin,),
            created_at=now,
            wake_at=wake_at,
        )
        self.table.put(watch.id, watch)

    def hold(self, proposal: HoldProposal, now: Instant) -> None:
        """Takes a checked proposal."""
        by_subject: dict[str, list[Item]] = {}
        for item in self._inbox.items.among(proposal.sources):
            by_subject.setdefault(item.subject, []).append(item)
        for subject, items in by_subject.items():
            known = self.hold_on(subject)
            created_at = known.created_at if known else now
            preps = [starts - limits.EVENT_PREP for item in items if (starts := upcoming_event(item, now))]
            watch = Watch(
                id=derive("watch", WatchKind.HOLD, subject),
                kind=WatchKind.HOLD,
                subject=subject,
                label=label(items[-1]),
                reason=proposal.reason,
                sources=tuple(item.id for item in items[-limits.LEDGER_SOURCES :]),
                origins=tuple(dict.fromkeys(item.origin for item in items)),
                created_at=created_at,
                wake_at=min(
                    max(proposal.wake_at, now + limits.REVIEW_GAP), created_at + limits.WATCH_AGE, *preps
                ),
                on_news=proposal.on_news,
                on_change=proposal.on_change,
                revisits=known.revisits + 1 if known else 0,
            )
            self.table.put(watch.id, watch)
            self._remember(watch, items[-1], now)

    def _remember(self, watch: Watch, item: Item, now: Instant) -> None:
        self._memory.keep(
            Episode(
                id=derive("episode", watch.id, now),
                at=now,
                kind=EpisodeKind.HOLD,
                subject=own_subject(item),
                label=watch.label,
                summary=cut(watch.reason, limits.SUMMARY_LENGTH),
                sources=watch.sources,
                origins=watch.origins,
            )
        )

    def release_finished(self) -> None:
        """Ends the watches that have nothing left to come back to."""
        self.table.drop_where(self._is_finished)

    def _is_finished(self, watch: Watch) -> bool:
        items = self._inbox.items.among(watch.sources)
        if watch.kind is WatchKind.EVENT:
            return not items
        return not any(item.standing is Standing.PENDING for item in items)
