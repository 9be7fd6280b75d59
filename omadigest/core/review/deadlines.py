"""What is due comes back once on its day: in a digest, or as an alert if no digest would come in time."""

from collections.abc import Iterator
from dataclasses import replace

from omadigest.core import limits
from omadigest.core.alerts.alerts import Alerts
from omadigest.core.config import CurrentConfig
from omadigest.core.entries.ages import due_from
from omadigest.core.entries.entries import Entries
from omadigest.core.entries.making import binding_ask, may_remind
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import Digest, Entry
from omadigest.core.records.item import Item
from omadigest.core.records.rule import RuleAction
from omadigest.core.records.vocabulary import Trigger
from omadigest.core.review.agenda import Agenda
from omadigest.core.review.digests import Digests
from omadigest.core.rules.rulebook import Rulebook
from omadigest.core.state import Derived


class Deadlines:
    def __init__(
        self,
        config: CurrentConfig,
        inbox: Inbox,
        rulebook: Rulebook,
        entries: Entries,
        alerts: Alerts,
        digests: Digests,
        agenda: Agenda,
    ) -> None:
        self._config = config
        self._inbox = inbox
        self._rulebook = rulebook
        self._entries = entries
        self._alerts = alerts
        self._digests = digests
        self._agenda = agenda
        self._untold = Derived(
            lambda: list(self._find_untold()), lambda: (entries.table.edits, config().zone)
        )

    def bring_back(self, digest: Digest | None, trigger: Trigger, now: Instant) -> Digest | None:
        """Heads the digest with what is due today, or makes one for that alone."""
        today = [entry for due, entry in self._untold() if due_from(due, self._config().zone) <= now]
        for entry in today:
            self._entries.keep(replace(entry, reminded_at=now))
        return self._digests.tell_of_due(today, digest, trigger, now) if today else digest

    def tick(self, now: Instant) -> None:
        for due, some_id in list(self._owed_an_alert(now)):
            if due - limits.DUE_ALERT <= now and self._alerts.has_room(now):
                entry = self._entries.find(some_id, now)
                if entry.id in self._entries.table:
                    self._entries.keep(replace(entry, reminded_at=now))
                self._alerts.send(
                    entry, now, trigger=Trigger.EVENT, about=self._inbox.items.among(entry.asks)
                )

    def next_wake(self, now: Instant) -> Instant | None:
        earliest = now if self._alerts.has_room(now) else now + limits.MINUTE
        alerts = [max(earliest, due - limits.DUE_ALERT) for due, _ in self._owed_an_alert(now)]
        days = (due_from(due, self._config().zone) for due, _ in self._untold())
        return min([*alerts, *(start for start in days if start > now)], default=None)

    def _find_untold(self) -> Iterator[tuple[Instant, Entry]]:
        """The stored entries of which the user has not heard on their day."""
        for entry in self._entries.stored_open():
            if entry.due is not None and entry.snoozed_until is None:
                told_at = max(entry.created_at, entry.woken_at or 0, entry.reminded_at or 0)
                if told_at < due_from(entry.due, self._config().zone):
                    yield entry.due, entry

    def _owed_an_alert(self, now: Instant) -> Iterator[tuple[Instant, str]]:
        """Each with an id that finds its entry."""
        if not self._alerts.can_send:
            return
        owed = [
            (due, entry.id)
            for due, entry in self._untold()
            if entry.due_alerts and not any(map(self._is_silenced, self._inbox.items.among(entry.asks)))
        ]
        for story in [story for story in self._inbox.stories().values() if story.has_deadline]:
            ask = binding_ask(story.asks)
            if ask and ask.due and story.needs_you(now) and self._is_unheard(ask, ask.due):
                owed.append((ask.due, ask.id))
        for due, some_id in owed:
            if now < due and not self._agenda.has_digest_by(due - limits.DUE_NOTICE, now):
                yield due, some_id

    def _is_unheard(self, ask: Item, due: Instant) -> bool:
        was_shown = ask.shown and ask.last_at >= due_from(due, self._config().zone)
        return may_remind(ask) and not (ask.alerted or ask.catch_up or was_shown or self._is_silenced(ask))

    def _is_silenced(self, ask: Item) -> bool:
        return ask.assessment.can_wait or self._rulebook.is_ruled(ask, RuleAction.HOLD)
