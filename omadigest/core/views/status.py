"""What the broker is doing, and what it is waiting for."""

from omadigest.api.status import StatusView
from omadigest.api.watches import DecisionList, DecisionView, WatchList, WatchView
from omadigest.core import limits
from omadigest.core.broker.broker import Broker
from omadigest.core.clock import iso, optional_iso
from omadigest.core.records.base import Instant
from omadigest.core.records.busy import Cause
from omadigest.core.records.digest import BUILTIN, Entry, EntryEvent
from omadigest.core.records.ledger import WatchKind
from omadigest.core.records.vocabulary import Mode
from omadigest.core.views.privacy import questions_view
from omadigest.core.wording import counted, joined

_CAUSES = {
    Cause.MEETING: "a meeting",
    Cause.SHARING: "screen sharing",
    Cause.CALL: "a call",
    Cause.HOURS: "your set hours",
}


def status_view(broker: Broker, now: Instant) -> StatusView:
    """The daemon fills in what only it knows, such as whether the listener is up."""
    progress = broker.progress
    scheduled, ends = broker.next_scheduled(now), broker.mode_ends(now)
    model, fallback = broker.config.settings.model, broker.showing.fallback
    return StatusView(
        listening=False,
        mode=progress.mode,
        mode_until=optional_iso(ends),
        mode_reason=joined((_CAUSES[each.cause] for each in progress.busy), "and"),
        next_meeting=optional_iso(broker.next_meeting(now)),
        received=broker.received,
        backlog=0,
        pending=broker.pending_count,
        needs_you=broker.open_count(now),
        unread=sum(digest.read_at is None for digest in broker.state.digests.values()),
        judge=model.name if model.enabled and not fallback else BUILTIN,
        judge_note=fallback if model.enabled else "",
        reviews_today=broker.reviews_today(now),
        reviews_limit=limits.REVIEWS_PER_DAY,
        activity=_activity(broker, now),
        next_digest=optional_iso(ends if progress.mode is Mode.FOCUS else scheduled),
        first_run=not progress.welcomed,
        color_scheme=broker.config.settings.color_scheme,
        questions=questions_view(broker),
        holding=broker.desktop.holding,
        user_dnd=broker.desktop.user_dnd,
        sources={},
        not_read=[],
        problems=[],
    )


def _activity(broker: Broker, now: Instant) -> str:
    if broker.is_judging:
        return "judging"
    if broker.is_settling(now):
        return "settling"
    has_hold = any(watch.kind is WatchKind.HOLD for watch in broker.state.watches.values())
    return "holding" if broker.desktop.holding or has_hold else "listening"


def watches_view(broker: Broker) -> WatchList:
    return WatchList(
        watches=[
            WatchView(
                id=watch.id,
                kind=watch.kind,
                subject=watch.label,
                reason=watch.reason,
                wake_at=iso(watch.wake_at),
                revisits=watch.revisits,
                hidden=watch.hidden,
                entry=None,
                apps=list(dict.fromkeys(origin.label for origin in watch.origins)),
                sources=list(watch.sources),
            )
            for watch in sorted(broker.state.watches.values(), key=lambda watch: watch.wake_at)
        ]
        + [_snooze_view(entry) for entry in broker.snoozed_entries()]
    )


def _snooze_view(entry: Entry) -> WatchView:
    """A snooze uses up no watch, but is something that we come back to."""
    return WatchView(
        id=entry.id,
        kind="snooze",
        subject=entry.label,
        reason=entry.headline,
        wake_at=iso(entry.snoozed_until or 0),
        revisits=0,
        hidden=True,
        entry=entry.id,
        apps=entry.app_labels,
        sources=list(entry.sources),
    )


def expiry_notice(broker: Broker, now: Instant) -> list[str]:
    """Reaching the limit of what is kept open is said aloud."""
    expired = [each for each in broker.state.entries.values() if each.closed_as is EntryEvent.TIMED_OUT]
    count = sum(now - (entry.closed_at or 0) < limits.HANDLED_AGE for entry in expired)
    if not count:
        return []
    return [
        f"{counted(count, 'entry', 'entries')} closed unhandled: {limits.OPEN_ENTRIES} are kept open, for "
        f"{limits.OPEN_AGE // limits.DAY} days. They are under Handled, and in `omadigest open --all`."
    ]


def decisions_view(broker: Broker) -> DecisionList:
    return DecisionList(
        decisions=[
            DecisionView(
                id=decision.id,
                at=iso(decision.at),
                trigger=decision.trigger,
                action=decision.action,
                author=decision.author,
                sources=list(decision.sources),
                reason=decision.reason,
            )
            for decision in list(broker.state.decisions.values())[::-1]
        ]
    )
