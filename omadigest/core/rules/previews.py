"""A draft is shown before it becomes a rule, and only what was shown can be accepted."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields, replace
from typing import Any

from pydantic import AwareDatetime

from omadigest.api.errors import BadInputError, LimitError, NotFoundError
from omadigest.core import limits
from omadigest.core.config import Config
from omadigest.core.documents import did_you_mean, validated
from omadigest.core.ids import derive
from omadigest.core.records.base import Instant, record
from omadigest.core.records.rule import DEFAULT_PRIORITY, Rule, RuleAction, Scope
from omadigest.core.rules.apps import Apps
from omadigest.core.rules.checks import checked, hides
from omadigest.core.rules.description import default_name
from omadigest.core.rules.order import by_precedence
from omadigest.core.rules.overlap import may_overlap


@record
class Draft(Scope):
    """What the sentence, the form and a model all edit."""

    action: RuleAction | None = None
    priority: int = DEFAULT_PRIORITY
    template: str | None = None
    name: str = ""


@record
class _End:
    until: AwareDatetime | None


@record
class Conflict:
    rule: Rule
    draft_wins: bool


@record
class _Offer:
    rule: Rule
    among: tuple[Rule, ...]
    expires_at: Instant


def scope_fields(scope: Scope) -> dict[str, Any]:
    return {field.name: getattr(scope, field.name) for field in fields(Scope)}


def read_draft(document: Mapping[str, Any]) -> Draft:
    """As a client sends it back, with its end as text."""
    end = validated(_End, {"until": document.get("until")}).until
    return validated(Draft, {**document, "until": end.timestamp() if end else None})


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
    if draft.has_ended(now):
        raise BadInputError("That end has already passed.")
    if old is None and sum(not rule.has_ended(now) for rule in config.rules) >= limits.RULES:
        raise LimitError(f"There can be at most {limits.RULES} rules. Delete one first.")
    rule = Rule(
        id=old.id if old else derive("rule", now, draft.action, asdict(draft)),
        name=draft.name,
        action=draft.action,
        **scope_fields(draft),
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
    own_name = old.name if old and old.name not in (default_name(old), default_name(old, apps)) else ""
    return replace(rule, name=rule.name or own_name or default_name(rule, apps))


def why_stopped(draft: Draft, doubted_words: Sequence[str]) -> str:
    """Empty if the draft may be offered. `doubted_words` are left out of it, and may be a limit."""
    if not doubted_words or draft.action in (None, RuleAction.DIGEST, RuleAction.NOTIFY):
        return ""
    harm = "hide more" if hides(draft.action) else "take in more"
    return (
        f"Not understood: {' '.join(doubted_words)}. The rule could {harm} than you asked for, "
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
        and RuleAction.SHOW not in (rule.action, other.action)
        and any(may_overlap(a, b, apps) for a in rule.alternatives for b in other.alternatives)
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

    def forget_until(self, erased_at: Instant | None) -> None:
        """A rule that was offered before an erasure may name a person or a place that went with it."""
        if erased_at is not None:
            last = erased_at + limits.PREVIEW_AGE
            self._offers = {token: offer for token, offer in self._offers.items() if offer.expires_at > last}

    def spend(self, token: str) -> None:
        del self._offers[token]
