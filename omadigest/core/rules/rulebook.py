"""The rules in force, and how often each has matched."""

from dataclasses import replace

from omadigest.core.config import CurrentConfig
from omadigest.core.records.item import Item, Standing
from omadigest.core.records.rule import Rule, RuleAction
from omadigest.core.rules.matching import winner
from omadigest.core.state import Table


class Rulebook:
    def __init__(self, config: CurrentConfig, hits: Table[int]) -> None:
        self._config = config
        self._hits = hits

    def rule_of(self, item: Item) -> Rule | None:
        rules = self._config().rules if item.rule else ()
        return next((rule for rule in rules if rule.id == item.rule), None)

    def is_ruled(self, item: Item, action: RuleAction) -> bool:
        rule = self.rule_of(item)
        return rule is not None and rule.action is action

    def applied(self, item: Item) -> Item:
        """The item under the rule that wins it. A muted one counts as seen."""
        rule = winner(self._config().rules, item)
        if rule is None:
            return replace(item, rule=None) if item.rule else item
        if rule.id != item.rule:
            self._hits.put(rule.id, self._hits.get(rule.id, 0) + 1)
        muted = rule.action is RuleAction.IGNORE
        return replace(item, rule=rule.id, standing=Standing.SEEN if muted else item.standing)

    def forget_deleted(self) -> None:
        for rule_id in self._hits.keys() - {rule.id for rule in self._config().rules}:
            self._hits.drop(rule_id)
