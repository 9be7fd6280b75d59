"""What makes a rule valid. The file, the form, a sentence and a model's draft all pass through here."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

from omadigest.core import limits
from omadigest.core.documents import DocumentError
from omadigest.core.intake.names import listed
from omadigest.core.records.rule import Match, Rule, RuleAction
from omadigest.core.records.vocabulary import ALERTABLE_INTENTS, Urgency
from omadigest.core.rules.entity_keys import entity_key
from omadigest.core.rules.periods import tidied_period

_T = TypeVar("_T")
_YEAR_3000 = 32_503_680_000


def hides(action: RuleAction | None) -> bool:
    return action in (RuleAction.IGNORE, RuleAction.HOLD)


def tidied(match: Match, app_id: Callable[[str], str]) -> Match:
    """The match with app ids and entity keys in their usual form, and nothing twice."""
    match = replace(match, apps=tuple(name for names in match.apps for name in listed(names)))
    for field in ("apps", "entities", "terms", "all_terms", "people", "places", "services"):
        values: tuple[str, ...] = getattr(match, field)
        if len(values) > limits.RULE_VALUES:
            raise DocumentError((field,), f"A rule can have at most {limits.RULE_VALUES} {field}.")
        if any(not value.strip() or len(value) > limits.RULE_VALUE_LENGTH for value in values):
            raise DocumentError(
                (field,), f"Each of a rule's {field} must have 1 to {limits.RULE_VALUE_LENGTH} characters."
            )
    return replace(
        match,
        apps=_once(app_id(app.strip()) for app in match.apps),
        sources=_once(match.sources),
        intents=_once(match.intents),
        urgencies=_once(match.urgencies),
        entities=_once(_entity(entity) for entity in match.entities),
        terms=_spaced(match.terms),
        all_terms=_spaced(match.all_terms),
        people=_spaced(match.people),
        places=_spaced(match.places),
        services=_spaced(match.services),
        topics=_once(match.topics),
    )


def _others(name: str, others: tuple[Match, ...], app_id: Callable[[str], str]) -> tuple[Match, ...]:
    if len(others) > limits.RULE_PARTS:
        raise DocumentError((name,), f"A rule can have at most {limits.RULE_PARTS} `{name}` parts.")
    if Match() in others:
        raise DocumentError(
            (name,), f"An empty `{name}` part would match everything. Fill it in or remove it."
        )
    return _once(tidied(match, app_id) for match in others)


def checked(rule: Rule, app_id: Callable[[str], str]) -> Rule:
    """The rule, tidied. Raises `DocumentError` with the reason and a way to fix it."""
    match, also = tidied(rule.match, app_id), _others("also", rule.also, app_id)
    if match == Match() and also:
        match, also = also[0], also[1:]
    unless = _others("unless", rule.unless, app_id)
    rule = replace(rule, match=match, also=also, unless=unless, when=tidied_period(rule.when))
    if match == Match() and not (rule.unless or rule.when or rule.until):
        raise DocumentError(
            (), "This rule would match everything. Name an app, a person, a channel, a time or some words."
        )
    if rule.until is not None and not 0 < rule.until < _YEAR_3000:
        raise DocumentError(("until",), "A rule must end between the years 1970 and 3000.")
    if rule.action is RuleAction.NOTIFY and not all(map(may_interrupt, rule.alternatives)):
        raise DocumentError(
            ("action",),
            "Only what cannot wait may interrupt you. Limit this rule to critical urgency, or to "
            "failures, deadlines or meetings; or have it show their own popups, or raise them, instead.",
        )
    if rule.action is RuleAction.DIGEST and not rule.template:
        raise DocumentError(("action",), 'A digest rule needs a template, such as "general".')
    if rule.action is not RuleAction.DIGEST and rule.template:
        raise DocumentError(
            ("template",), "Only a digest rule has a template. Remove it or change the action."
        )
    if not 0 <= rule.priority <= limits.PRIORITY:
        raise DocumentError(("priority",), f"A priority must be from 0 to {limits.PRIORITY}.")
    if len(rule.name) > limits.RULE_NAME_LENGTH:
        raise DocumentError(
            ("name",), f"A rule's name can have at most {limits.RULE_NAME_LENGTH} characters."
        )
    template = re.sub(r"[\s_]+", "-", rule.template.strip().lower()) if rule.template else None
    return replace(rule, template=template, name=" ".join(rule.name.split()))


def may_interrupt(match: Match) -> bool:
    return match.urgencies == (Urgency.CRITICAL,) or (
        bool(match.intents) and ALERTABLE_INTENTS.issuperset(match.intents)
    )


def _entity(text: str) -> str:
    key = entity_key(text.strip())
    if key is None:
        raise DocumentError(
            ("entities",),
            f'"{text}" is not a repository, ticket, CVE or link. Write it like acme/api#12 or PAY-311.',
        )
    return key


def _spaced(names: Iterable[str]) -> tuple[str, ...]:
    return _once(" ".join(name.split()) for name in names)


def _once(values: Iterable[_T]) -> tuple[_T, ...]:
    return tuple(dict.fromkeys(values))
