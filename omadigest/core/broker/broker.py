"""The state machine: events and the time go in; `take_effects` and `next_wake` say what follows."""

from collections.abc import Iterable

from omadigest.core import limits
from omadigest.core.broker.forgetting import Forgetting
from omadigest.core.broker.noticing import Noticing
from omadigest.core.config import Config
from omadigest.core.effects import Effect
from omadigest.core.inbox import retention
from omadigest.core.inbox.admission import Admitted, Novelty
from omadigest.core.llm.protocol import Judge
from omadigest.core.quiet import popups
from omadigest.core.records.arrival import Notification, Report
from omadigest.core.records.base import Instant
from omadigest.core.records.busy import Booking, Capture
from omadigest.core.records.desktop import Desktop
from omadigest.core.records.digest import EntryEvent
from omadigest.core.records.item import Item
from omadigest.core.records.rule import RuleAction
from omadigest.core.records.vocabulary import Mode, Source
from omadigest.core.review import builtin
from omadigest.core.state import Changes, State


class Broker(Noticing, Forgetting):
    def __init__(self, state: State, config: Config, now: Instant, judge: Judge = builtin.propose) -> None:
        super().__init__(state, config, now, judge)
        self._next_ageing = now
        self._follow_clock(now)
        self._heard_before_start = state.marks.progress.heard_until
        if not state.tallies:
            # An earlier version kept no tallies.
            for item in [item for item in self.items() if item.tallied is None]:
                self._inbox.annotate(self._tallies.received(item, shown=item.shown))
        # The user's files may have changed while nothing was running.
        self.reconfigure(config, now)

    # What arrives

    def receive(self, notification: Notification, now: Instant) -> Item | None:
        """Returns the item that it became or was folded into, if one is retained."""
        self._follow_clock(now)
        origin = self._admission.reader.identify(notification)
        self._fates.popup_from(origin, now)
        if self._hooks.is_echo(notification, origin, now):
            return None
        shown = popups.let_through(
            notification, origin, self.desktop, self._admission.reader, self.config, self._outbox, now
        )
        shown = shown or self._breakthrough.let_through(notification, origin, self._admission.reader, now)
        item = self._take_in(self._admission.notification(notification, origin, now, shown=shown), now)
        if item and not shown and self._alerts.is_next(item, now):
            self._outbox.discard_copy(notification)
        return item

    def closes_popup(self, notification: Notification, now: Instant) -> bool:
        """Whether the user has asked for this popup to be closed as it appears."""
        is_wanted = self.config.settings.quiet.close_muted and not self.desktop.holding
        return is_wanted and popups.is_muted(notification, self._admission.reader, self.config, now)

    def import_history(self, notifications: Iterable[Notification], now: Instant) -> None:
        for notification in sorted(notifications, key=lambda notification: notification.at or now):
            self._take_in(self._admission.history(notification, now, self._heard_before_start), now)
        self._heard_before_start = now
        self.state.marks.advance(heard_until=now)

    def receive_reports(
        self, reports: Iterable[Report], now: Instant, *, catch_up: bool = False
    ) -> list[Item]:
        self._follow_clock(now)
        taken = (self._take_report(report, now, catch_up=catch_up) for report in reports)
        return [item for item in taken if item]

    def _take_report(self, report: Report, now: Instant, *, catch_up: bool) -> Item | None:
        item = self._take_in(self._admission.report(report, now, catch_up=catch_up), now)
        if report.source is Source.PUSH:
            retained = item and self._inbox.items.get(item.id)
            self._hooks.heard(report, self._admission.reader.identify_report(report), retained, now)
        return item

    def withdraw_reports(self, source: Source, keys: Iterable[str], now: Instant) -> None:
        """For what its source no longer has, such as a cancelled event."""
        for item in self._inbox.reported(source, keys):
            self._inbox.remove(item)
            self._following.close_asks({item.id}, EntryEvent.ANSWERED, now, by=item.id)
        self.tick(now)

    def _take_in(self, admitted: Admitted | None, now: Instant) -> Item | None:
        if admitted is None:
            return None
        if admitted.novelty is Novelty.REPEATED:
            item = self._assessor.repeated(admitted.item)
        else:
            item = self._assessor.take(admitted.item, now, is_new=admitted.novelty is Novelty.NEW)
        if admitted.withdrawn:
            self._following.close_asks({admitted.withdrawn.id}, EntryEvent.RETOLD, now)
        if item.group and not self._rulebook.is_ruled(item, RuleAction.IGNORE):
            if admitted.novelty is Novelty.NEW:
                self._memory.note_item(item, self.config.zone)
            if admitted.novelty is not Novelty.REPEATED:
                self._watches.notice(item, now, changed=admitted.novelty is Novelty.CHANGED)
                self._following.news(item, self._assessor.settled_by(item), now)
            else:
                self._alerts.repeated(item, now, reopened=self._following.repeated(item, now) is not None)
            item = self._inbox.items[item.id]
            self._alerts.consider(item, now)
        retention.make_room(self._inbox, self._entries.is_open_ask)
        self._next_ageing = min(self._next_ageing, item.last_at + limits.ITEM_AGE)
        return item

    # The passing of time

    @property
    def now(self) -> Instant:
        """The time of the last event or tick."""
        return self._leaps.seen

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
        self._automatic.follow(now)
        self._modes.end_focus_if_due(now)
        if (end := self._ruling.next_end) is not None and end <= now:
            self._ruling.take_effect(now)
        self._believe_withdrawals(now)
        self._entries.close_due(now)
        if self.doubted_until is not None:
            self._next_ageing = self.doubted_until
        elif self._next_ageing <= now:
            self._next_ageing = self._age_out(now)
        self._watches.release_finished()
        for entry in self._entries.wake_snoozed(now):
            self._alerts.woken(entry, now)
        self._alerts.flush(now)
        self._deadlines.tick(now)
        self._reviews.tick(now)
        # Items whose alert is on its way belong to that alert, unless it fails.
        while not (self._alerts.is_sending or self._reviews.is_waiting) and (
            request := self._agenda.take_due(now)
        ):
            self._reviews.start(request, now)
            self._watches.release_finished()

    def _age_out(self, now: Instant) -> Instant:
        """Returns when something will next be too old."""
        self.state.dismissals.drop_where(lambda until: until <= now)
        self._entries.claim_pending(now, lambda item: item.last_at + limits.ITEM_AGE <= now)
        ends = (
            retention.age_out(self._inbox, now),
            self._people.age_out(now),
            self._memory.age_out(now),
            self._tallies.age_out(now),
            self._digests.age_out(now),
        )
        return min([now + limits.ITEM_AGE, *(end for end in ends if end is not None)])

    def next_wake(self, now: Instant) -> Instant:
        times = (
            self._next_ageing,
            self.state.marks.progress.mode_until,
            self._automatic.next_wake(now),
            self._ruling.next_end,
            self._entries.next_change(now),
            self._fates.next_belief,
            self._alerts.next_wake(now),
            self._deadlines.next_wake(now),
            self._reviews.next_wake(now),
            None if self._alerts.is_sending or self._reviews.is_waiting else self._agenda.next_wake(now),
        )
        return min(time for time in times if time is not None)

    def take_effects(self) -> list[Effect]:
        return self._outbox.take()

    @property
    def has_effects(self) -> bool:
        return bool(self._outbox)

    def is_pressing(self, now: Instant) -> bool:
        """Whether the user is waiting for what the next tick will do."""
        return self.has_effects or self._alerts.is_due(now)

    # Storage

    @property
    def edits(self) -> int:
        return self.state.edits

    def changes(self) -> Changes | None:
        return self.state.changes()

    def committed(self) -> None:
        self.state.committed()

    # The model

    def judged(self, review_id: str, answer: str, now: Instant) -> None:
        """Takes the model's answer as it came. A recall call leads to another `AskModel`."""
        self._reviews.answered(review_id, answer, now)

    def judge_failed(self, review_id: str, reason: str, now: Instant) -> None:
        self._reviews.failed(review_id, reason, now)

    def cancel_review(self, now: Instant) -> None:
        self._reviews.cancel(now)

    # The desktop

    def desktop_changed(self, desktop: Desktop, now: Instant) -> None:
        could_send = self._alerts.can_send
        self._modes.see(desktop, now)
        if not could_send and self.state.marks.progress.returning_from is None:
            self._alerts.reconsider(now)

    def set_mode(self, mode: Mode, now: Instant, until: Instant | None = None) -> None:
        self._automatic.choose(mode, now, until)

    def allow_automatic(self, is_allowed: bool) -> None:
        self._automatic.is_allowed = is_allowed

    def capture_changed(self, capture: Capture, now: Instant) -> None:
        self._modes.is_screen_shared = capture.sharing
        self._automatic.causes.captured(capture, now)

    def meetings_changed(self, bookings: Iterable[Booking], *, whole: bool) -> None:
        self._automatic.causes.booked(bookings, whole=whole)

    def alert_sent(self, alert_id: str, delivered: bool, now: Instant) -> None:
        self._alerts.sent(alert_id, delivered, now)

    def cleared(self, item: Item, now: Instant) -> None:
        """A distraction was taken off the screen."""
        if item.privacy.keeps_text:
            self._memory.note_cleared(item, now)
