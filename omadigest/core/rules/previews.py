"""A draft is shown before it becomes a rule, and only what was shown can be accepted."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from omadigest.api.errors import BadInputError, LimitError, NotFoundError
from omadigest.core import limits
from omadigest.core.config import Config
from omadigest.core.documents import did_you_mean
from omadigest.core.ids import derive
from omadigest.core.records.base import Instant, record
from omadigest.core.records.rule import DEFAULT_PRIORITY, Match, Rule, RuleAction
from omadigest.core.rules.apps import Apps
from omadigest.core.rules.checks import checked, hides
from omadigest.core.rules.description import default_name
from omadigest.core.rules.order import by_precedence
from omadigest.core.rules.overlap import may_overlap


@record
class Draft:
    """What the sentence, the form and a model all edit."""

    action: RuleAction | None = None
    match: Match = Match()
    priority: int = DEFAULT_PRIORITY
    template: str | None = None
    name: str = ""


@record
class Conflict:
    rule: Rule
    draft_wins: bool


@record
class _Offer:
    rule: Rule
    among: tuple[Rule, ...]
    expires_at: Instant


def find_rule(rules: Sequence[Rule], rule_id: str) -> Rule:
    for rule in rules:
        if rule.id == rule_id:
            return rule
    raise NotFoundError("There is no such rule. `omadigest rules` lists them.")


def rule_from(draft: Draft, config: Config, apps: Apps, now: Instant, replaces: str | None = None) -> Rule:
    """The rule that accepting the draft would store. Raises `BadInputError` with the reason why not."""
    if draft.action is None:
        raise BadInputError("Choose what should happen.")
    old = find_rule(config.rules, replaces) if replaces else None
    if old is None and len(config.rules) >= limits.RULES:
        raise LimitError(f"There can be at most {limits.RULES} rules. Delete one first.")
    rule = Rule(
        id=old.id if old else derive("rule", now, draft.action, asdict(draft.match)),
        name=draft.name,
        action=draft.action,
        match=draft.match,
        priority=draft.priority,
        template=draft.template,
        enabled=old.enabled if old else True,
    )
    rule = checked(rule, apps.app_id)
    templates = [template.id for template in config.templates]
    if rule.template and rule.template not in templates:
        hint = did_you_mean(rule.template, templates) or f". There are: {', '.join(templates)}."
        raise BadInputError(f'There is no template "{rule.template}"{hint}')
    # A name that only described the old rule would now be wrong.
    own_name = old.name if old and old.name not in (default_name(old), default_name(old, apps.label)) else ""
    return replace(rule, name=rule.name or own_name or default_name(rule, apps.label))


def why_stopped(draft: Draft, unread_words: Sequence[str]) -> str:
    """Empty if the draft may be offered. Any word that it leaves out may have been meant as a limit."""
    if not (unread_words and hides(draft.action)):
        return ""
    return (
        f"Not understood: {' '.join(unread_words)}. The rule could hide more than you asked for, "
        "so it cannot be saved. Say it another way."
    )


def conflicts(rule: Rule, rules: Sequence[Rule], apps: Apps) -> list[Conflict]:
    """Every enabled rule that could match the same item and would do something else with it."""
    after = [rule if each.id == rule.id else each for each in rules]
    order = by_precedence(after if rule in after else [*after, rule])
    return [
        Conflict(rule=other, draft_wins=order.index(rule) < index)
        for index, other in enumerate(order)
        if other.enabled
        and (other.action, other.template) != (rule.action, rule.template)
        and may_overlap(rule.match, other.match, apps.may_carry)
    ]


class Previews:
    def __init__(self) -> None:
        self._offers: dict[str, _Offer] = {}

    def offer(self, rule: Rule, rules: Sequence[Rule], now: Instant) -> str:
        token = derive("preview", now, asdict(rule))
        self._offers[token] = _Offer(rule=rule, among=tuple(rules), expires_at=now + limits.PREVIEW_AGE)
        if len(self._offers) > limits.PREVIEWS:
            del self._offers[next(iter(self._offers))]
        return token

    def accepted(self, token: str, rules: Sequence[Rule], now: Instant) -> Rule:
        offer = self._offers.get(token)
        if offer is None:
            raise NotFoundError(
                "There is no such preview, or it was already accepted. Preview the rule again."
            )
        if not offer.expires_at - limits.PREVIEW_AGE <= now < offer.expires_at:
            minutes = limits.PREVIEW_AGE // limits.MINUTE
            raise NotFoundError(f"That preview expired after {minutes} minutes. Preview the rule again.")
        if offer.among != tuple(rules):
            raise BadInputError("The rules have changed since that preview. Preview the rule again.")
        return offer.rule

    def spend(self, token: str) -> None:
        del self._offers[token]
