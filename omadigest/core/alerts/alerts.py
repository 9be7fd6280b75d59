"""Native alerts: at most once for each item, and within the rate limit."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from omadigest.core import limits
from omadigest.core.alerts import grounds
from omadigest.core.alerts.budget import AlertBudget
from omadigest.core.alerts.reminders import Reminders
from omadigest.core.assess.urgency import is_page
from omadigest.core.clock import clock_time
from omadigest.core.config import CurrentConfig
from omadigest.core.effects import Announce, Outbox, SendAlert
from omadigest.core.entries.entries import Entries
from omadigest.core.entries.following import Following
from omadigest.core.groups.bundles import Bundle, draft
from omadigest.core.groups.story import tell
from omadigest.core.groups.subjects import subject_id
from omadigest.core.ids import derive
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.memory.episodes import Memory
from omadigest.core.memory.ledger import Ledger
from omadigest.core.quiet.modes import Modes
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import Digest, Entry, EntryState
from omadigest.core.records.item import Item, Origin, Standing
from omadigest.core.records.ledger import Action, Alert
from omadigest.core.records.rule import RuleAction
from omadigest.core.records.vocabulary import AppKind, Trigger
from omadigest.core.rules.rulebook import Rulebook
from omadigest.core.state import Table
from omadigest.core.wording import counted, listed, needing_you

CONTENT_FREE = "Something needs you"
_ANNOUNCED_HEADLINES = 3
# Servers make a link of anything that looks like a host.
_ADDRESS = re.compile(r"[a-z]{1,16}://\S*|(?:[\w-]{1,63}\.){1,8}[a-z]{2,24}\b\S*", re.IGNORECASE)


def _may_link(origins: Iterable[Origin]) -> bool:
    """A mail's display name can be forged."""
    return all(origin.kind is not AppKind.MAIL for origin in origins)


def _without_links(text: str) -> str:
    return _ADDRESS.sub("(link)", text)


def _announced(entry: Entry) -> str:
    return entry.headline if _may_link(entry.origins) else _without_links(entry.headline)


class Alerts:
    def __init__(
        self,
        attempts: Table[Alert],
        config: CurrentConfig,
        inbox: Inbox,
        rulebook: Rulebook,
        memory: Memory,
        ledger: Ledger,
        entries: Entries,
        following: Following,
        modes: Modes,
        outbox: Outbox,
    ) -> None:
        self._budget = AlertBudget(attempts, inbox)
        self._config = config
        self._inbox = inbox
        self._rulebook = rulebook
        self._memory = memory
        self._ledger = ledger
        self._entries = entries
        self._following = following
        self._modes = modes
        self._outbox = outbox
        self._reminders = Reminders(inbox, rulebook, modes)
        self._queue: dict[str, Instant] = {}
        """Items that are to alert, and since when."""
        self._in_flight: dict[str, tuple[Entry, bool]] = {}
        """Each with whether the user was there to see it."""

    @property
    def can_send(self) -> bool:
        return self._modes.desktop.has_server and not self._modes.desktop.user_dnd

    @property
    def is_sending(self) -> bool:
        return bool(self._in_flight)

    @property
    def hides_content(self) -> bool:
        modes, settings = self._modes, self._config().settings
        is_watched = modes.is_screen_shared and settings.private_sharing
        return modes.desktop.locked or is_watched or settings.private_alerts

    def has_room(self, now: Instant) -> bool:
        return self._budget.has_room(now)

    def is_due(self, now: Instant) -> bool:
        return self._next_in_queue(now) is not None

    def _next_in_queue(self, now: Instant) -> Item | None:
        """One sender's long queue must not stand in the way of another's alert."""
        senders: dict[object, Item] = {}
        for item in self._inbox.items.among(self._queue):
            senders.setdefault((item.app, item.author, is_page(item), item.event_at is None), item)
        return next((item for item in senders.values() if self._budget.has_room(now, item)), None)

    def is_next(self, item: Item, now: Instant) -> bool:
        """Whether its alert waits behind no other, nor for the rate limit."""
        return next(iter(self._queue), None) == item.id and self.has_room(now)

    def consider(self, item: Item, now: Instant) -> None:
        if self.can_send and item.standing is Standing.PENDING and self._is_urgent(item, now):
            self._queue.setdefault(item.id, now)

    def repeated(self, item: Item, now: Instant, *, reopened: bool) -> None:
        """What cannot wait alerts again if it returns after Done, or is a page or critical and goes on."""
        goes_on = (item.is_critical or is_page(item)) and now - (item.alerted_at or now) >= limits.ALERT_AGAIN
        if not (reopened or goes_on or not item.alerted):
            return
        entry = self._entries.holding(item.id, now) if item.standing is not Standing.PENDING else None
        if entry and (entry.state is not EntryState.OPEN or entry.snoozed_until or entry.opened):
            return
        again = replace(item, alerted=False)
        if self.can_send and item.event_at is None and self._is_urgent(again, now):
            self._queue.setdefault(self._inbox.annotate(again).id, now)

    def reconsider(self, now: Instant) -> None:
        """For what arrived while no alert could be sent, and is still news."""
        for item in self._inbox.pending():
            if abs(now - item.last_at) < limits.ALERT_STALE:
                self.consider(item, now)

    def _is_urgent(self, item: Item, now: Instant) -> bool:
        if item.alerted or item.catch_up or self._rulebook.is_ruled(item, RuleAction.HOLD):
            return False
        if self._rulebook.is_ruled(item, RuleAction.NOTIFY) and grounds.rule_may_alert(item):
            return True
        return not item.shown and grounds.cannot_wait(item, now)

    def flush(self, now: Instant) -> None:
        if not self.can_send:
            self._queue.clear()
            return
        for meeting in self._reminders.due(now, self._queue):
            self._queue[meeting.id] = now
        while item := self._next_in_queue(now):
            del self._queue[item.id]
            if not item.alerted:
                self._alert_about(item, now)
        if self._queue and self._count_due(now) <= now:
            self._count_the_rest(now)

    def next_wake(self, now: Instant) -> Instant | None:
        if not self.can_send:
            return None
        if self._reminders.due(now, self._queue):
            return now
        times = [] if (reminder := self._reminders.next_time(now)) is None else [reminder]
        if self._queue:
            freed = [
                alert.at + limits.ALERT_WINDOW for alert in self._budget.recent(now) if not alert.counts_rest
            ]
            times += [
                self._count_due(now),
                now if self.is_due(now) else min(freed, default=now + limits.ALERT_WINDOW),
            ]
        return min(times, default=None)

    def _count_due(self, now: Instant) -> Instant:
        gathered = min(now, next(iter(self._queue.values()))) + limits.ALERT_GATHER
        return max(
            [
                gathered,
                *(alert.at + limits.ALERT_WINDOW for alert in self._budget.recent(now) if alert.counts_rest),
            ]
        )

    def _alert_about(self, item: Item, now: Instant) -> None:
        entry = self._entry_for(item, now)
        if entry is None or self._reminders.was_told(item):
            self._inbox.update(replace(item, alerted=True))
        else:
            self.send(entry, now, trigger=Trigger.EVENT if item.event_at else Trigger.BATCH, about=[item])

    def _entry_for(self, item: Item, now: Instant) -> Entry | None:
        """None if the user has dealt with it, or later news has resolved it."""
        if item.standing is Standing.PENDING:
            story = tell(self._inbox.pending_in(item.subject))
            if story.resolved and not story.asks:
                return None
        else:
            holders = [entry for entry in self._entries.table.values() if item.id in entry.sources]
            if item.event_at is None:
                return next((entry for entry in holders if entry.state is EntryState.OPEN), None)
            if holders and holders[-1].state in (EntryState.DONE, EntryState.RESOLVED):
                return None
            if holders and holders[-1].state is EntryState.OPEN and holders[-1].event_at == item.event_at:
                return holders[-1]
            story = tell([item])
        drafted = draft(Bundle(stories=[replace(story, lead=item, resolved=None)]), now, self._config().zone)
        return self._entries.build(replace(drafted, needs_you=True), now)

    def send(self, entry: Entry, now: Instant, *, trigger: Trigger, about: Sequence[Item]) -> None:
        """The attempt is recorded first, so a crash can lose this alert but never repeat it."""
        for item in self._inbox.items.among(entry.sources):
            # A meeting that the alert merely cites keeps its own reminder.
            if item.id in {each.id for each in about} or item.event_at is None:
                self._inbox.update(replace(item, alerted=True, alerted_at=now))
        alert = self._budget.spend(entry.sources, now, about[0] if about else None)
        self._ledger.alerted(about or self._inbox.items.among(entry.asks), now)
        # Any of the entry's sources may have supplied its link or its words.
        may_link = _may_link(entry.origins)
        # What came while the screen was locked stays pending, and so heads the digest on return.
        self._in_flight[alert.id] = entry, not self._modes.desktop.locked
        self._ledger.decide(now, trigger, Action.NOTIFY, entry.sources)
        apps = listed(entry.app_labels)
        due = (
            f"Due {clock_time(entry.due, now, self._config().zone)}." if entry.due and entry.due > now else ""
        )
        title, body = (
            entry.headline,
            "\n".join(filter(None, ("" if due in entry.detail else due, entry.detail, apps))),
        )
        if not may_link:
            title, body = _without_links(title), _without_links(body)
        if self.hides_content:
            title, body = CONTENT_FREE, ""
        self._outbox.add(
            SendAlert(
                id=alert.id,
                at=now,
                title=title,
                body=body,
                sources=entry.sources,
                entry=entry.id,
                subject_id=subject_id(entry.subjects[0]),
                critical=any(item.is_critical or is_page(item) for item in about),
                may_link=may_link,
            )
        )

    def _count_the_rest(self, now: Instant) -> None:
        """It tells nothing of them, so they stay pending."""
        queued = self._inbox.items.among(self._queue)
        items = [
            item
            for item in queued
            if not item.alerted
            and (item.standing is Standing.PENDING or item.event_at or self._entries.is_open_ask(item.id))
        ]
        self._queue.clear()
        if not items:
            return
        for item in items:
            self._inbox.update(replace(item, alerted=True))
        sources = tuple(item.id for item in items)
        alert = self._budget.spend(sources, now, None, counts_rest=True)
        self._ledger.alerted(items if len({item.app for item in items}) == 1 else (), now)
        title = counted(len(items), "more thing needs you", "more things need you")
        self._outbox.add(SendAlert(id=alert.id, at=now, title=title, body="", sources=sources, entry=None))

    def sent(self, alert_id: str, delivered: bool, now: Instant) -> None:
        if alert_id not in self._in_flight:
            return
        entry, was_seen = self._in_flight.pop(alert_id)
        if not delivered:
            self._ledger.decide(
                now, Trigger.BATCH, Action.ERROR, entry.sources, reason="The alert could not be shown."
            )
            return
        # Some lockers are only found as the alert goes out.
        was_seen = was_seen and not self._modes.desktop.locked
        if was_seen and entry.id not in self._entries.table and self._is_untaken(entry):
            self._entries.deliver(entry)
            for later in self._inbox.pending_in(self._inbox.items[entry.sources[0]].subject):
                self._following.news(later, (), now)
        self._memory.note_entry(entry, derive("episode", alert_id), now)

    def _is_untaken(self, entry: Entry) -> bool:
        """A digest, or retention, may have taken its sources while the alert was on its way."""
        items = self._inbox.items.among(entry.sources)
        waiting = all(item.standing is Standing.PENDING or item.event_at for item in items)
        return waiting and len(items) == len(entry.sources)

    def abandon(self) -> None:
        """After an erasure, nothing that was composed before it may be stored."""
        self._in_flight.clear()

    def woken(self, entry: Entry, now: Instant) -> None:
        """The user asked to be told again."""
        if grounds.may_alert(self._inbox.items.among(entry.sources)) and self.can_send and self.has_room(now):
            self.send(entry, now, trigger=Trigger.WATCH, about=[])

    def announce(self, digest: Digest) -> None:
        if not self.can_send:
            return
        own = self._entries.table.among(digest.older or digest.entry_ids)
        needed = [_announced(entry) for entry in own if entry.needs_you]
        told = {entry.id for entry in own}
        verdict = needing_you(len(needed)).lower()
        if earlier := sum(entry.id not in told for entry in self._entries.needing_user(digest.at)):
            alone = counted(earlier, "thing from before needs you", "things from before need you")
            verdict = f"{verdict}, and {earlier} from before" if needed else alone
        body = "" if self.hides_content else "\n".join(needed[:_ANNOUNCED_HEADLINES])
        self._outbox.add(Announce(digest=digest.id, title=f"{digest.title}: {verdict}", body=body))
