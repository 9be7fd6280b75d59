"""When the next review is due, why, and of what."""

from collections.abc import Callable, Iterator

from omadigest.core import limits
from omadigest.core.config import CurrentConfig
from omadigest.core.groups.story import Story
from omadigest.core.groups.subjects import own_subject
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.memory.episodes import Memory
from omadigest.core.memory.outcomes import leanings
from omadigest.core.quiet.modes import Modes
from omadigest.core.records.base import Instant, record
from omadigest.core.records.episode import Lean
from omadigest.core.records.item import Item
from omadigest.core.records.ledger import Watch, WatchKind
from omadigest.core.records.rule import RuleAction
from omadigest.core.records.vocabulary import Mode, Source, Trigger
from omadigest.core.review.schedule import next_time
from omadigest.core.review.watches import Watches
from omadigest.core.rules.rulebook import Rulebook
from omadigest.core.state import Marks

_POLLED = {Source.GITHUB: Trigger.SOURCE, Source.CALENDAR: Trigger.SOURCE, Source.SYSTEM: Trigger.TELEMETRY}
# What GitHub tells is about to come by mail and chat too, so it settles as they do.
_TOLD_ONCE = (Source.CALENDAR, Source.SYSTEM)


@record
class Request:
    """A review that is to happen now."""

    trigger: Trigger
    items: tuple[Item, ...]
    watches: tuple[Watch, ...] = ()
    away: float = 0
    """How long the user was in focus or away."""
    template: str | None = None


class Agenda:
    def __init__(
        self,
        marks: Marks,
        config: CurrentConfig,
        inbox: Inbox,
        rulebook: Rulebook,
        memory: Memory,
        modes: Modes,
        watches: Watches,
        edits: Callable[[], int],
        now: Instant,
    ) -> None:
        self._marks = marks
        self._config = config
        self._inbox = inbox
        self._rulebook = rulebook
        self._memory = memory
        self._modes = modes
        self._watches = watches
        self._edits = edits
        self._started_at = now
        self._leanings: dict[str, Lean] = {}
        self._looked_at: object = None
        self._first: Instant | None = None
        self.learn()

    def learn(self) -> None:
        """Takes up changed outcomes."""
        self._leanings = leanings(self._memory.episodes.values())
        self._looked_at = None

    def reviews_today(self, now: Instant) -> int:
        progress = self._marks.progress
        return progress.reviews if progress.last_review // limits.DAY == now // limits.DAY else 0

    def budget_from(self, now: Instant) -> Instant:
        """When the budget next allows an automatic review."""
        last = self._marks.progress.last_review
        if self.reviews_today(now) >= limits.REVIEWS_PER_DAY:
            return max((now // limits.DAY + 1) * limits.DAY, last + limits.REVIEW_GAP)
        return now if last > now else max(now, last + limits.REVIEW_GAP)

    def spend(self, now: Instant) -> bool:
        """Takes one automatic review from the budget, if there is one to take."""
        if self.budget_from(now) > now:
            return False
        self._marks.advance(last_review=now, reviews=self.reviews_today(now) + 1)
        return True

    def next_scheduled(self, now: Instant) -> Instant | None:
        config, served = self._config(), self._marks.progress.scheduled_until
        return next_time(config.settings.schedule, now if served is None else served, config.zone)

    def has_digest_by(self, time: Instant, now: Instant) -> bool:
        """Whether a scheduled or return digest is under way, or will come by then."""
        progress = self._marks.progress
        if progress.mode is Mode.FOCUS:
            coming = progress.mode_until
        else:
            coming = now if progress.owed or self._is_back else self.next_scheduled(now)
        return coming is not None and coming <= max(time, now)

    @property
    def _is_observing(self) -> bool:
        return not (self._modes.is_quiet or self._modes.desktop.user_dnd)

    @property
    def _is_back(self) -> bool:
        """A focus that ends during do-not-disturb has its digest when that ends too."""
        return self._marks.progress.returning_from is not None and not self._modes.desktop.user_dnd

    def take_due(self, now: Instant) -> Request | None:
        """The most pressing review that is due. Whatever made it due is used up."""
        return self._take_owed(now) or self._take_watches(now) or self._take_settled(now)

    def _take_owed(self, now: Instant) -> Request | None:
        progress = self._marks.progress
        slot = self.next_scheduled(now)
        # A time that passes in focus stays due, for the digest on return or the batch that follows.
        is_time = slot is not None and slot <= now and progress.mode is not Mode.FOCUS
        served = progress.scheduled_until
        # After a small step back of the clock, a time that was served must not come again.
        if is_time or served is None or served > now + limits.CLOCK_STEP:
            self._marks.advance(scheduled_until=now)
        # No model is at work now, so a digest is still owed only if the daemon stopped while one was.
        if progress.owed:
            self._marks.advance(owed=None)
        if self._is_back:
            self._marks.advance(returning_from=None)
            away = max(0, now - (progress.returning_from or now))
            return Request(trigger=Trigger.RETURN, items=tuple(self._inbox.pending()), away=away)
        # A time that passes in do-not-disturb is covered by the digest on return.
        if (
            (is_time or progress.owed)
            and progress.mode is not Mode.FOCUS
            and not self._modes.desktop.user_dnd
        ):
            trigger, away = (progress.owed, progress.owed_away) if progress.owed else (Trigger.SCHEDULE, 0)
            return Request(trigger=trigger, items=tuple(self._inbox.pending()), away=away)
        return None

    def _take_watches(self, now: Instant) -> Request | None:
        for kind, trigger in ((WatchKind.EVENT, Trigger.EVENT), (WatchKind.HOLD, Trigger.WATCH)):
            due = self._watches.due(kind, now)
            if due and self._is_observing:
                own = [item for watch in due for item in self._inbox.items.among(watch.sources)]
                # After a long suspend there is nothing left to prepare for.
                kept = [item for item in own if kind is WatchKind.EVENT and (item.event_at or 0) > now]
                subjects = {item.subject: None for item in (kept if kind is WatchKind.EVENT else own)}
                pending = [item for subject in subjects for item in self._inbox.pending_in(subject)]
                items = {item.id: item for item in (*kept, *pending)}
                return Request(trigger=trigger, items=tuple(items.values()), watches=tuple(due))
            for watch in due:
                self._watches.table.drop(watch.id)
        return None

    def _take_settled(self, now: Instant) -> Request | None:
        if not self._is_observing or self.budget_from(now) > now:
            return None
        if (first := self._first_settled(now)) is None or first > now:
            return None
        ready = [story for story, at in self._settling(now) if at <= now]
        newest = max((story.items[-1] for story in ready), key=lambda item: item.last_at)
        trigger = _POLLED.get(newest.origin.source, Trigger.BATCH)
        return Request(
            trigger=Trigger.START if newest.last_at < self._started_at else trigger,
            items=tuple(item for story in ready for item in story.items),
        )

    def _first_settled(self, now: Instant) -> Instant | None:
        """A tick and the search for the next wake-up both ask, and the answer takes all that is pending."""
        moment = (now, self._edits(), self._config())
        if moment != self._looked_at:
            self._looked_at, self._first = moment, min((at for _, at in self._settling(now)), default=None)
        return self._first

    def _settling(self, now: Instant) -> Iterator[tuple[Story, Instant]]:
        """Each subject that calls for a review, and when it will have been quiet for long enough."""
        watches = self._watches.table.values()
        held = {watch.subject for watch in watches if watch.kind is WatchKind.HOLD}
        prepared = {source for watch in watches if watch.kind is WatchKind.EVENT for source in watch.sources}
        stories = [
            story
            for subject, story in self._inbox.stories().items()
            if subject not in held and self._calls_for_review(story, prepared, now)
        ]
        newest = [story.items[-1] for story in stories]
        batch_end = max(
            (item.last_at for item in newest if not item.conversation and item.last_at <= now), default=now
        )
        for story, last in zip(stories, newest, strict=True):
            if last.last_at > now or last.origin.source in _TOLD_ONCE:
                yield story, now
            else:
                quiet = (
                    last.last_at + limits.CONVERSATION_QUIET
                    if last.conversation
                    else batch_end + limits.SETTLE
                )
                yield story, min(quiet, story.since + limits.LONGEST_WAIT)

    def _calls_for_review(self, story: Story, prepared: set[str], now: Instant) -> bool:
        """Anything else is low signal, and waits for the next scheduled digest."""
        if self._config().rules and any(
            self._rulebook.is_ruled(item, RuleAction.DIGEST) for item in story.items
        ):
            return True
        lean = self._leanings.get(own_subject(story.lead))
        if not story.needs_you(now):
            return (
                lean is Lean.SURFACE
                and not story.asks
                and not self._rulebook.is_ruled(story.lead, RuleAction.HOLD)
            )
        return any(
            ask.id not in prepared
            and not self._rulebook.is_ruled(ask, RuleAction.HOLD)
            and (lean is not Lean.DEFER or ask.is_critical or ask.event_at or ask.rule)
            for ask in story.asks
        )

    def is_settling(self, now: Instant) -> bool:
        has_budget = self.reviews_today(now) < limits.REVIEWS_PER_DAY
        return self._is_observing and has_budget and self._first_settled(now) is not None

    def next_wake(self, now: Instant) -> Instant | None:
        times = [watch.wake_at for watch in self._watches.table.values()]
        if (slot := self.next_scheduled(now)) is not None and self._marks.progress.mode is not Mode.FOCUS:
            times.append(slot)
        if self._is_back:
            times.append(now)
        if self._is_observing:
            allowed = self.budget_from(now)
            if self.reviews_today(now) >= limits.REVIEWS_PER_DAY:
                times.append(allowed)
            elif (first := self._first_settled(now)) is not None:
                times.append(max(first, allowed))
        return min(times, default=None)
