"""The rules in force, and how often and how lately each has matched."""

from dataclasses import replace

from omadigest.core.config import CurrentConfig
from omadigest.core.records.base import Instant
from omadigest.core.records.item import Item, Standing
from omadigest.core.records.rule import Rule, RuleAction
from omadigest.core.rules.matching import fitting, winner
from omadigest.core.state import Table


class Rulebook:
    def __init__(self, config: CurrentConfig, hits: Table[int], last_hits: Table[Instant]) -> None:
        self._config = config
        self._hits = hits
        self._last_hits = last_hits

    def rule_of(self, item: Item) -> Rule | None:
        rules = self._config().rules if item.rule else ()
        return next((rule for rule in rules if rule.id == item.rule), None)

    def is_ruled(self, item: Item, action: RuleAction) -> bool:
        rule = self.rule_of(item)
        return rule is not None and rule.action is action

    def applied(self, item: Item, now: Instant, *, is_new: bool) -> Item:
        """The item under the rule that wins it. A mute takes it out of what is pending, and only lends it."""
        rules = fitting(self._config(), item, now)
        won = winner(rules)
        for rule in rules:
            if (rule is won and rule.id != item.rule) or (is_new and rule.action is RuleAction.SHOW):
                self._hits.put(rule.id, self._hits.get(rule.id, 0) + 1)
                self._last_hits.put(rule.id, max(item.last_at, self._last_hits.get(rule.id, 0)))
        standing = item.standing
        if standing in (Standing.PENDING, Standing.MUTED):
            standing = Standing.MUTED if won and won.action is RuleAction.IGNORE else Standing.PENDING
        rule_id = won.id if won else None
        is_same = (rule_id, standing) == (item.rule, item.standing)
        return item if is_same else replace(item, rule=rule_id, standing=standing)

    def forget_deleted(self) -> None:
        for rule_id in self._hits.keys() - {rule.id for rule in self._config().rules}:
            self._hits.drop(rule_id)
            self._last_hits.drop(rule_id)
