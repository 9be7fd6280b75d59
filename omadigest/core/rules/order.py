"""The order in which rules win, and moving a rule in it."""

from collections.abc import Sequence
from dataclasses import replace

from omadigest.core import limits
from omadigest.core.records.rule import Rule


def by_precedence(rules: Sequence[Rule]) -> list[Rule]:
    """`rules` are oldest first."""
    return sorted(rules, key=lambda rule: -rule.priority)


def moved(rules: Sequence[Rule], rule: Rule, position: int) -> list[Rule]:
    """The rules whose priority must change to put this one at a position, counted from 0."""
    order = [each for each in by_precedence(rules) if each.id != rule.id]
    position = min(position, len(order))
    order.insert(position, rule)
    wanted = [each.id for each in order]
    for priority in sorted(range(limits.PRIORITY + 1), key=lambda priority: abs(priority - rule.priority)):
        changed = replace(rule, priority=priority)
        trial = by_precedence([changed if each.id == rule.id else each for each in rules])
        if [each.id for each in trial] == wanted:
            return [changed] if changed != rule else []
    # Its new neighbours leave no room, so all are spread out around the middle.
    top = (limits.PRIORITY + 2 * len(order)) // 2
    return [replace(each, priority=top - 2 * index) for index, each in enumerate(order)]
