"""The order in which rules win, and moving a rule in it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from omadigest.api.errors import LimitError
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
    steps = [0]
    for upper, lower in pairwise(order):
        # There can be more rules than priorities, and on a tie the older wins anyway.
        is_tie_enough = 2 * len(order) > limits.PRIORITY and rules.index(upper) < rules.index(lower)
        steps.append(steps[-1] + (0 if is_tie_enough else 1 if 2 * len(order) > limits.PRIORITY else 2))
    if steps[-1] > limits.PRIORITY:
        raise LimitError("No priority is left for that order. Reorder the rules in rules.toml.")
    top = (limits.PRIORITY + steps[-1] + 1) // 2
    return [replace(each, priority=top - step) for step, each in zip(steps, order, strict=True)]
