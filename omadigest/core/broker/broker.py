"""The state machine: events and the time go in; `take_effects` and `next_wake` say what follows."""

from collections.abc import Callable, Iterable
from functools import partial

from omadigest.core import limits
from omadigest.core.alerts.alerts import Alerts
from omadigest.core.assess.assessor import Assessor
from omadigest.core.broker.erasure import Erased, Erasure, Verdict, foresee, notice_tightening
from omadigest.core.broker.leaps import Leaps
from omadigest.core.broker.responses import Responses
from omadigest.core.config import Config
from omadigest.core.effects import Announce, Effect, Outbox, SendAlert
from omadigest.core.entries.entries import Entries
from omadigest.core.inbox import retention
from omadigest.core.inbox.admission import Admission, Admitted, Novelty
from omadigest.core.inbox.consents import Consents
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.llm import reasons
from omadigest.core.llm.consultation import Consultation
from omadigest.core.llm.protocol import Judge
from omadigest.core.memory.episodes import Memory
from omadigest.core.memory.ledger import Ledger
from omadigest.core.quiet import popups
from omadigest.core.quiet.modes import Modes
from omadigest.core.records.arrival import Notification, Report
from omadigest.core.records.base import Instant
from omadigest.core.records.desktop import Desktop
from omadigest.core.records.digest import Digest, Entry
from omadigest.core.records.item import Item, Origin
from omadigest.core.records.ledger import Watch
from omadigest.core.records.progress import Consent, Progress
from omadigest.core.records.rule import RuleAction
from omadigest.core.records.vocabulary import Mode, Privacy, Source, Trigger
from omadigest.core.review import builtin
from omadigest.core.review.agenda import Agenda, Request
from omadigest.core.review.briefs import Briefs
from omadigest.core.review.digests import Digests
from omadigest.core.review.executor import Executor
from omadigest.core.review.reviews import Reviews, Showing
from omadigest.core.review.watches import Watches
from omadigest.core.rules.rulebook import Rulebook
from omadigest.core.state import Changes, State
from omadigest.core.templates.suggestions import Suggestion, suggest


class Broker:
    def __init__(self, state: State, config: Config, now: Instant, judge: Judge = builtin.propose) -> None:
        self.state = state
        """For the views, which only read it."""
        self._consents = consents = Consents(state, config)
        marks, current = state.marks, lambda: consents.config
        self._outbox = outbox = Outbox()
        self._rulebook = rulebook = Rulebook(current, state.rule_hits)
        self._inbox = inbox = Inbox(state.items, state.dropped)
        self._memory = memory = Memory(state.episodes)
        ledger = Ledger(current, state.decisions, state.days)
        self._admission = Admission(
            current, inbox, marks, rulebook, consents, partial(ledger.count, received=1)
        )
        self._assessor = Assessor(inbox, marks)
        self._entries = entries = Entries(state.entries, current, inbox)
        self._modes = modes = Modes(marks, outbox)
        self._alerts = alerts = Alerts(
            state.alerts, current, inbox, rulebook, memory, ledger, entries, modes, outbox
        )
        self._watches = watches = Watches(state.watches, current, inbox, memory, ledger, entries)
        self._digests = digests = Digests(state.digests, inbox, memory, ledger, entries, watches)
        self._agenda = agenda = Agenda(
            marks, current, inbox, rulebook, memory, modes, watches, lambda: state.edits, now
        )
        briefs = Briefs(current, rulebook, memory)
        executor = Executor(inbox, rulebook, ledger, entries, alerts, briefs, digests, watches, outbox)
        self._reviews = Reviews(
            marks, current, inbox, memory, ledger, modes, watches, outbox, judge, agenda, executor
        )
        self._responses = Responses(inbox, memory, entries, alerts, agenda, digests, watches)
        self._erasure = Erasure(state, inbox, memory, entries)
        self._leaps = Leaps(state, current, inbox, memory, entries, now)
        self._next_ageing = now
        self._follow_clock(now)
        self._heard_before_start = state.marks.progress.heard_until
        # The user's files may have changed while nothing was running.
        self.reconfigure(config, now)

    @property
    def config(self) -> Config:
        return self._consents.config

    # What arrives

    def receive(self, notification: Notification, now: Instant) -> Item | None:
        """Returns the item that it became or was folded into, if one is retained."""
        self._follow_clock(now)
        origin = self._admission.reader.identify(notification)
        shown = popups.let_through(
            notification, origin, self.desktop, self._admission.reader, self.config, self._outbox
        )
        return self._take_in(self._admission.notification(notification, origin, now, shown=shown), now)

    def import_history(self, notifications: Iterable[Notification], now: Instant) -> None:
        for notification in sorted(notifications, key=lambda notification: notification.at or now):
            self._take_in(self._admission.history(notification, now, self._heard_before_start), now)
        self._heard_before_start = now
        self.state.marks.advance(heard_until=now)

    def receive_reports(
        self, reports: Iterable[Report], now: Instant, *, catch_up: bool = False
    ) -> list[Item]:
        self._follow_clock(now)
        taken = (
            self._take_in(self._admission.report(report, now, catch_up=catch_up), now) for report in reports
        )
        return [item for item in taken if item]

    def withdraw_reports(self, source: Source, keys: Iterable[str], now: Instant) -> None:
        """For what its source no longer has, such as a cancelled event."""
        for item in self._inbox.reported(source, keys):
            self._inbox.remove(item)
            self._entries.withdraw(item)
        self.tick(now)

    def _take_in(self, admitted: Admitted | None, now: Instant) -> Item | None:
        if admitted is None:
            return None
        item = self._assessor.assessed(admitted.item)
        if admitted.withdrawn:
            self._entries.withdraw(admitted.withdrawn)
        if item.group and not self._rulebook.is_ruled(item, RuleAction.IGNORE):
            if admitted.novelty is Novelty.NEW:
                self._memory.note_item(item, self.config.zone)
            if admitted.novelty is not Novelty.REPEATED:
                self._watches.notice(item, now, changed=admitted.novelty is Novelty.CHANGED)
            self._entries.answer_with(item)
            self._alerts.consider(item, now)
        retention.make_room(self._inbox)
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
        self._entries.close_due(now)
        if self.doubted_until is not None:
            self._next_ageing = self.doubted_until
        elif self._next_ageing <= now:
            self._next_ageing = self._age_out(now)
        self._watches.release_finished()
        self._responses.wake_snoozed(now)
        self._alerts.flush(now)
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
        ends = (retention.age_out(self._inbox, now), self._memory.age_out(now), self._digests.age_out(now))
        return min([now + limits.ITEM_AGE, *(end for end in ends if end is not None)])

    def next_wake(self, now: Instant) -> Instant:
        times = (
            self._next_ageing,
            self.state.marks.progress.mode_until,
            self._entries.next_closing(),
            self._entries.next_pending_change(now),
            self._alerts.next_wake(now),
            self._reviews.next_wake(now),
            None if self._alerts.is_sending or self._reviews.is_waiting else self._agenda.next_wake(now),
            *(watch.wake_at for watch in self.state.watches.values() if watch.entry),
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

    # How things stand

    @property
    def progress(self) -> Progress:
        return self.state.marks.progress

    @property
    def desktop(self) -> Desktop:
        return self._modes.desktop

    @property
    def is_quiet(self) -> bool:
        return self._modes.is_quiet

    @property
    def received(self) -> int:
        return self._admission.received

    @property
    def pending_count(self) -> int:
        return self._inbox.pending_count

    def items(self) -> list[Item]:
        """Oldest first, as are the lists below."""
        return list(self.state.items.values())

    def stored_entries(self) -> list[Entry]:
        return list(self.state.entries.values())

    def digests(self) -> list[Digest]:
        return list(self.state.digests.values())

    def watches(self) -> list[Watch]:
        return list(self.state.watches.values())

    def is_stored(self, entry_id: str) -> bool:
        return entry_id in self.state.entries

    def suggestions(self, now: Instant) -> list[Suggestion]:
        return suggest(self.state.items.values(), self.config, self.state.dismissals, now)

    def pending(self) -> list[Item]:
        return self._inbox.pending()

    def reported(self, source: Source, keys: Iterable[str]) -> list[Item]:
        return self._inbox.reported(source, keys)

    def open_questions(self) -> list[Consent]:
        return self._consents.open

    def identify_report(self, report: Report) -> Origin:
        return self._admission.reader.identify_report(report)

    def entry(self, entry_id: str, now: Instant) -> Entry:
        return self._entries.find(entry_id, now)

    def open_entries(self, now: Instant) -> list[Entry]:
        return self._entries.needing_user(now)

    def open_count(self, now: Instant) -> int:
        return self._entries.open_count(now)

    def digest(self, some_id: str) -> Digest:
        return self._digests.find(some_id)

    def next_scheduled(self, now: Instant) -> Instant | None:
        return self._agenda.next_scheduled(now)

    def reviews_today(self, now: Instant) -> int:
        return self._agenda.reviews_today(now)

    def is_settling(self, now: Instant) -> bool:
        return self._agenda.is_settling(now)

    # The model

    @property
    def is_judging(self) -> bool:
        return self._reviews.is_waiting

    @property
    def showing(self) -> Showing:
        return self._reviews.showing

    def consultation(self, now: Instant) -> Consultation:
        return self._reviews.preview(now)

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
        self._modes.switch(mode, now, until)

    def alert_sent(self, alert_id: str, delivered: bool, now: Instant) -> None:
        self._alerts.sent(alert_id, delivered, now)

    def cleared(self, item: Item, now: Instant) -> None:
        """A distraction was taken off the screen."""
        if item.privacy.keeps_text:
            self._memory.note_cleared(item, now)

    # The user

    def request_digest(self, now: Instant, template: str | None = None) -> str:
        """The + request. Returns the id that the `ReviewEnded` effect will carry."""
        items = tuple(self._inbox.pending())
        return self._reviews.start(Request(trigger=Trigger.MANUAL, items=items, template=template), now)

    def done(self, entry_id: str, now: Instant) -> Entry:
        return self._responses.done(entry_id, now)

    def undo(self, entry_id: str, now: Instant) -> Entry:
        return self._responses.undo(entry_id, now)

    def snooze(self, entry_id: str, now: Instant, seconds: float = limits.SNOOZE) -> Entry:
        return self._responses.snooze(entry_id, now, seconds)

    def feedback(self, entry_id: str, useful: bool, now: Instant) -> Entry:
        return self._responses.feedback(entry_id, useful, now)

    def claim(self, entry_id: str, now: Instant) -> Entry:
        return self._entries.claim(entry_id, now)

    def handed_off(self, entry_id: str, now: Instant) -> None:
        self._responses.handed_off(entry_id, now)

    def mark_seen(self) -> int:
        return self._responses.seen()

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

    def quiet_explained(self) -> None:
        self.state.marks.advance(quiet_explained=True)

    # The user's files, and erasure

    def reconfigure(self, config: Config, now: Instant) -> Erased:
        before = self.config.privacy
        self._consents.reconfigured(config)
        if not config.privacy.unreadable:
            notice_tightening(self.state, before, config.privacy)
        self._reviews.reconfigured()
        self._admission.reconfigured()
        self._assessor.reconfigured(config)
        return Erased() if config.privacy.unreadable else self._erase(self.config.privacy.mode, now)

    def decline_text(self, app: str, now: Instant) -> Erased:
        """Answers the app's question with no. Unlike a mode, this leaves alone the apps that it carries."""
        was_kept = app in self.config.privacy.inherited
        self._consents.decline(app)
        if not was_kept:
            return Erased()
        self.state.wipe = True
        return self._erase(lambda origin: Privacy.COUNT if origin.app == app else None, now)

    def foresee(self, verdict: Verdict) -> Erased:
        """What would be erased. Nothing is."""
        return foresee(self.state, verdict)

    def wipe(self) -> None:
        """Has the next commit leave no copy of what was ever deleted."""
        self.state.wipe = True

    @property
    def is_wiping(self) -> bool:
        return self.state.wipe

    def forget_app(self, app: str, now: Instant) -> Erased:
        return self._forget(lambda origin: self.config.privacy.identity(origin).answers_to(app), now)

    def forget_history(self, now: Instant) -> Erased:
        """All that came from notifications."""
        self.state.days.clear()
        return self._forget(lambda origin: origin.source is Source.NOTIFICATION, now)

    def forget_all(self, now: Instant) -> Erased:
        erased = self._forget(lambda _: True, now)
        self._memory.forget(lambda _: True)
        self._consents.forget(lambda _: True)
        for name in ("digests", "decisions", "days", "rule_hits", "dismissals"):
            self.state.tables[name].clear()
        return erased

    def _forget(self, doomed: Callable[[Origin], bool], now: Instant) -> Erased:
        """Wipes even if nothing is retained: the log may still hold what has aged out."""
        self.state.marks.advance(forgotten_at=now)
        self.state.wipe = True
        # An inherited mode stays, as one that the user has set does.
        self._consents.forget(lambda each: doomed(each.origin) and not (each.inherited and each.asking))
        return self._erase(lambda origin: Privacy.IGNORE if doomed(origin) else None, now)

    def forget_digest(self, digest_id: str) -> Erased:
        entries, episodes = self._digests.delete(self._digests.find(digest_id))
        self._agenda.learn()
        self._reviews.drop_answer(reasons.ERASED)
        self.state.wipe = True
        return Erased(entries=entries, episodes=episodes)

    def _erase(self, verdict: Verdict, now: Instant) -> Erased:
        erased = self._erasure.erase(verdict, now)
        if erased != Erased():
            self._alerts.abandon()
            self._reviews.drop_answer(reasons.ERASED)
            self._agenda.learn()
            self._outbox.discard(SendAlert, Announce)
        return erased
