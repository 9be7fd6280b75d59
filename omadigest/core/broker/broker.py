"""The state machine: events and the time go in; `take_effects` and `next_wake` say what follows."""

from collections.abc import Callable, Iterable

from omadigest.core import limits
from omadigest.core.alerts.alerts import Alerts
from omadigest.core.broker import erasure
from omadigest.core.broker.context import Context
from omadigest.core.broker.erasure import Erased, Verdict
from omadigest.core.broker.leaps import Leaps
from omadigest.core.broker.responses import Responses
from omadigest.core.config import Config
from omadigest.core.effects import Announce, Effect, SendAlert
from omadigest.core.entries.entries import Entries
from omadigest.core.inbox import retention
from omadigest.core.inbox.admission import Admission, Admitted, Novelty
from omadigest.core.inbox.consents import Consents
from omadigest.core.llm import reasons
from omadigest.core.llm.protocol import Judge
from omadigest.core.quiet import popups
from omadigest.core.quiet.modes import Modes
from omadigest.core.records.arrival import Notification, Report
from omadigest.core.records.base import Instant
from omadigest.core.records.desktop import Desktop
from omadigest.core.records.digest import Entry
from omadigest.core.records.item import Item, Origin
from omadigest.core.records.rule import RuleAction
from omadigest.core.records.vocabulary import Mode, Privacy, Source, Trigger
from omadigest.core.review import builtin
from omadigest.core.review.agenda import Agenda, Request
from omadigest.core.review.digests import Digests
from omadigest.core.review.executor import Executor
from omadigest.core.review.reviews import Reviews
from omadigest.core.review.watches import Watches
from omadigest.core.state import State


class Broker:
    def __init__(self, state: State, config: Config, now: Instant, judge: Judge = builtin.propose) -> None:
        self.state = state
        self.context = context = Context(state, config)
        self.consents = Consents(context)
        self.admission = Admission(context, self.consents)
        self.entries = Entries(context)
        self.digests = Digests(context, self.entries)
        self.watches = Watches(context)
        self.alerts = Alerts(context, self.entries)
        self.agenda = Agenda(context, self.watches, now)
        executor = Executor(context, self.alerts, self.digests, self.entries, self.watches)
        self.reviews = Reviews(context, judge, self.agenda, executor)
        self.responses = Responses(context, self.agenda, self.alerts, self.entries, self.watches)
        self._modes = Modes(context)
        self._leaps = Leaps(context, self.entries, now)
        self._next_ageing = now
        self._follow_clock(now)
        self._heard_before_start = state.progress.heard_until
        # The user's files may have changed while nothing was running.
        self.reconfigure(config, now)

    @property
    def config(self) -> Config:
        return self.context.config

    # What arrives

    def receive(self, notification: Notification, now: Instant) -> Item | None:
        """Returns the item that it became or was folded into, if one is retained."""
        self._follow_clock(now)
        origin = self.config.reader.identify(notification)
        shown = popups.let_through(self.context, notification, origin)
        return self._take_in(self.admission.notification(notification, origin, now, shown=shown), now)

    def import_history(self, notifications: Iterable[Notification], now: Instant) -> None:
        for notification in sorted(notifications, key=lambda notification: notification.at or now):
            self._take_in(self.admission.history(notification, now, self._heard_before_start), now)
        self._heard_before_start = now
        self.state.advance(heard_until=now)

    def receive_reports(
        self, reports: Iterable[Report], now: Instant, *, catch_up: bool = False
    ) -> list[Item]:
        self._follow_clock(now)
        taken = (
            self._take_in(self.admission.report(report, now, catch_up=catch_up), now) for report in reports
        )
        return [item for item in taken if item]

    def withdraw_reports(self, source: Source, keys: Iterable[str], now: Instant) -> None:
        """For what its source no longer has, such as a cancelled event."""
        inbox = self.context.inbox
        for item in inbox.items.among(inbox.twins.same_key(source, key) for key in keys):
            inbox.remove(item)
            self.entries.withdraw(item)
        self.tick(now)

    def _take_in(self, admitted: Admitted | None, now: Instant) -> Item | None:
        if admitted is None:
            return None
        item = admitted.item
        if admitted.withdrawn:
            self.entries.withdraw(admitted.withdrawn)
        if item.group and not self.context.is_ruled(item, RuleAction.IGNORE):
            if admitted.novelty is Novelty.NEW:
                self.context.memory.note_item(item, self.config.zone)
            if admitted.novelty is not Novelty.REPEATED:
                self.watches.notice(item, now, changed=admitted.novelty is Novelty.CHANGED)
            self.entries.answer_with(item)
            self.alerts.consider(item, now)
        retention.make_room(self.context)
        self._next_ageing = min(self._next_ageing, item.last_at + limits.ITEM_AGE)
        return item

    # The passing of time

    @property
    def doubted_until(self) -> Instant | None:
        """After a leap of the clock, nothing may age out before then."""
        return self._leaps.doubted_until

    def _follow_clock(self, now: Instant) -> None:
        if self._leaps.notice(now):
            self._next_ageing = now

    def tick(self, now: Instant) -> None:
        """Does all that is due. The host calls it after any event, and at `next_wake`."""
        self._follow_clock(now)
        self._modes.end_focus_if_due(now)
        self.entries.close_due(now)
        if self.doubted_until is not None:
            self._next_ageing = self.doubted_until
        elif self._next_ageing <= now:
            ends = (retention.age_out(self.context, now), self.digests.age_out(now), now + limits.ITEM_AGE)
            self._next_ageing = min(end for end in ends if end is not None)
        self.watches.release_finished()
        self.responses.wake_snoozed(now)
        self.alerts.flush(now)
        self.reviews.tick(now)
        # Items whose alert is on its way belong to that alert, unless it fails.
        while not (self.alerts.is_sending or self.reviews.is_waiting) and (
            request := self.agenda.take_due(now)
        ):
            self.reviews.start(request, now)
            self.watches.release_finished()

    def next_wake(self, now: Instant) -> Instant:
        times = (
            self._next_ageing,
            self.state.progress.mode_until,
            self.entries.next_closing(),
            self.entries.next_pending_change(now),
            self.alerts.next_wake(now),
            self.reviews.next_wake(now),
            None if self.alerts.is_sending or self.reviews.is_waiting else self.agenda.next_wake(now),
            *(watch.wake_at for watch in self.state.watches.values() if watch.entry),
        )
        return min(time for time in times if time is not None)

    def take_effects(self) -> list[Effect]:
        effects, self.context.effects = self.context.effects, []
        return effects

    # The model

    def judged(self, review_id: str, answer: str, now: Instant) -> None:
        """Takes the model's answer as it came. A recall call leads to another `AskModel`."""
        self.reviews.answered(review_id, answer, now)

    def judge_failed(self, review_id: str, reason: str, now: Instant) -> None:
        self.reviews.failed(review_id, reason, now)

    def cancel_review(self, now: Instant) -> None:
        self.reviews.cancel(now)

    # The desktop

    def desktop_changed(self, desktop: Desktop, now: Instant) -> None:
        could_send = self.alerts.can_send
        self._modes.see(desktop, now)
        if not could_send and self.state.progress.returning_from is None:
            self.alerts.reconsider(now)

    def set_mode(self, mode: Mode, now: Instant, until: Instant | None = None) -> None:
        self._modes.switch(mode, now, until)

    def alert_sent(self, alert_id: str, delivered: bool, now: Instant) -> None:
        self.alerts.sent(alert_id, delivered, now)

    def snooze(self, entry_id: str, now: Instant, seconds: float = limits.SNOOZE) -> Entry:
        return self.responses.snooze(entry_id, now, seconds)

    def cleared(self, item: Item, now: Instant) -> None:
        """A distraction was taken off the screen."""
        if item.privacy.keeps_text:
            self.context.memory.note_cleared(item, now)

    # The user

    def request_digest(self, now: Instant, template: str | None = None) -> str:
        """The + request. Returns the id that the `ReviewEnded` effect will carry."""
        items = tuple(self.context.inbox.pending())
        return self.reviews.start(Request(trigger=Trigger.MANUAL, items=items, template=template), now)

    def reconfigure(self, config: Config, now: Instant) -> Erased:
        before, self.context.config = self.config.privacy, config
        if not config.privacy.unreadable:
            self.consents.reconfigured()
            erasure.notice_tightening(self.state, before, config.privacy)
        self.reviews.reconfigured()
        self.admission.apply_rules_again()
        return Erased() if config.privacy.unreadable else self._erase(self.config.privacy.mode, now)

    def decline_text(self, app: str, now: Instant) -> Erased:
        """Answers the app's question with no. Unlike a mode, this leaves alone the apps that it carries."""
        was_kept = app in self.config.privacy.inherited
        self.consents.decline(app)
        if not was_kept:
            return Erased()
        self.state.wipe = True
        return self._erase(lambda origin: Privacy.COUNT if origin.app == app else None, now)

    def forget_app(self, app: str, now: Instant) -> Erased:
        return self._forget(lambda origin: self.config.privacy.identity(origin).answers_to(app), now)

    def forget_history(self, now: Instant) -> Erased:
        """All that came from notifications."""
        self.state.days.clear()
        return self._forget(lambda origin: origin.source is Source.NOTIFICATION, now)

    def forget_all(self, now: Instant) -> Erased:
        erased = self._forget(lambda _: True, now)
        self.context.memory.forget(lambda _: True)
        self.consents.forget(lambda _: True)
        for name in ("digests", "decisions", "days", "rule_hits", "dismissals"):
            self.state.tables[name].clear()
        return erased

    def _forget(self, doomed: Callable[[Origin], bool], now: Instant) -> Erased:
        """Wipes even if nothing is retained: the log may still hold what has aged out."""
        self.state.advance(forgotten_at=now)
        self.state.wipe = True
        # An inherited mode stays, as one that the user has set does.
        self.consents.forget(lambda each: doomed(each.origin) and not (each.inherited and each.asking))
        return self._erase(lambda origin: Privacy.IGNORE if doomed(origin) else None, now)

    def forget_digest(self, digest_id: str) -> Erased:
        entries, episodes = self.digests.delete(self.digests.find(digest_id))
        self.agenda.learn()
        self.reviews.drop_answer(reasons.ERASED)
        self.state.wipe = True
        return Erased(entries=entries, episodes=episodes)

    def _erase(self, verdict: Verdict, now: Instant) -> Erased:
        erased = erasure.erase(self.context, self.entries, verdict, now)
        if erased != Erased():
            self.alerts.abandon()
            self.reviews.drop_answer(reasons.ERASED)
            self.agenda.learn()
            unsent = (SendAlert, Announce)
            self.context.effects = [each for each in self.context.effects if not isinstance(each, unsent)]
        return erased
