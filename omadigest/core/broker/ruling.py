"""What a change of the rules, or the end of one, does to what is already there."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial

from omadigest.core.assess.assessor import Assessor
from omadigest.core.broker.undo import UndoStack
from omadigest.core.config import CurrentConfig
from omadigest.core.entries.entries import Entries
from omadigest.core.entries.following import Following
from omadigest.core.ids import derive
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import Entry, EntryEvent, EntryState
from omadigest.core.records.item import Item, Standing
from omadigest.core.records.rule import Rule, RuleAction
from omadigest.core.rules.matching import matches_any
from omadigest.core.rules.rulebook import Rulebook
from omadigest.core.state import Marks


class Ruling:
    def __init__(
        self,
        marks: Marks,
        config: CurrentConfig,
        inbox: Inbox,
        rulebook: Rulebook,
        assessor: Assessor,
        entries: Entries,
        following: Following,
        undo: UndoStack,
    ) -> None:
        self._marks = marks
        self._config = config
        self._inbox = inbox
        self._rulebook = rulebook
        self._assessor = assessor
        self._entries = entries
        self._following = following
        self._undo = undo
        self._applied: set[Rule] = set()
        self._names = config().names
        self.next_end: Instant | None = None

    def take_effect(self, now: Instant) -> None:
        config = self._config()
        rules = [rule for rule in config.rules if rule.enabled and not rule.has_ended(now)]
        changed = self._applied ^ set(rules) if self._names == config.names else {*self._applied, *rules}
        is_start, self._applied, self._names = not self._applied, set(rules), config.names
        self.next_end = min((rule.until for rule in rules if rule.until is not None), default=None)
        self._rulebook.forget_deleted()
        grounds = derive("rules", [asdict(rule) for rule in rules], config.names) if rules else ""
        if grounds == self._marks.progress.ruled_with:
            return
        self._marks.advance(ruled_with=grounds)
        ids = {rule.id for rule in changed}
        touched = [
            item
            for item in self._inbox.items.values()
            if (item.rule and (is_start or item.rule in ids)) or matches_any(changed, item, config)
        ]
        self._rule_again(touched, now)

    def _rule_again(self, items: Sequence[Item], now: Instant) -> None:
        hidden = []
        for item in items:
            if (ruled := self._rulebook.applied(item, now, is_new=False)) != item:
                self._inbox.update(ruled)
                if item.standing is Standing.PENDING and ruled.standing is Standing.MUTED:
                    hidden.append(item.id)
        closed = []
        for entry in self._entries.open_under(item.id for item in items):
            if self._is_muted(entry):
                closed.append(self._entries.move(entry, EntryEvent.MUTED, now).id)
        for entry in [each for each in self._entries.table.values() if each.state is EntryState.MUTED]:
            if self._is_released(entry):
                self._entries.move(entry, EntryEvent.UNMUTED, now)
        ids = {item.id for item in items}
        self._following.reassessed(self._assessor.judge_again(lambda item: item.id in ids), now)
        if closed or any(item.needs_user for item in self._inbox.items.among(hidden)):
            self._undo.push(
                "mute", partial(self._bring_back, closed, hidden), partial(self._any_muted, closed, hidden)
            )

    def _any_muted(self, entry_ids: Sequence[str], item_ids: Sequence[str]) -> bool:
        return any(entry.state is EntryState.MUTED for entry in self._entries.table.among(entry_ids)) or any(
            item.standing is Standing.MUTED for item in self._inbox.items.among(item_ids)
        )

    def _is_muted(self, entry: Entry) -> bool:
        asks = self._inbox.items.among(entry.asks)
        return bool(asks) and all(self._rulebook.is_ruled(ask, RuleAction.IGNORE) for ask in asks)

    def _is_released(self, entry: Entry) -> bool:
        is_retained = any(ask in self._inbox.items for ask in entry.asks)
        return is_retained and not self._is_muted(entry)

    def _bring_back(self, entry_ids: Sequence[str], item_ids: Sequence[str], now: Instant) -> list[Entry]:
        """The rule stays, for what is still to come."""
        entries = [
            self._entries.move(entry, EntryEvent.UNMUTED, now)
            for entry in self._entries.table.among(entry_ids)
        ]
        for item in self._inbox.items.among(item_ids):
            if item.standing is Standing.MUTED:
                self._inbox.update(replace(item, standing=Standing.PENDING, rule=None))
        back = set(item_ids)
        return entries + [each for each in self._entries.needing_user(now) if back.intersection(each.asks)]
