"""A rule, said in plain words."""

from collections.abc import Callable, Iterable

from omadigest.core import limits
from omadigest.core.records.rule import Match, Rule, RuleAction
from omadigest.core.records.vocabulary import Intent, Urgency
from omadigest.core.rules.entity_keys import entity_key
from omadigest.core.wording import joined, one_line

INTENT_NOUNS = {intent: f"{intent}s" for intent in Intent} | {Intent.SYSTEM: "system notices"}

_ACTIONS = {
    RuleAction.IGNORE: "Ignore {what}",
    RuleAction.HOLD: "Hold {what} until the next digest",
    RuleAction.DIGEST: "Put {what} in the {template} digest",
    RuleAction.NOTIFY: "Alert me about {what}",
}


def describe(rule: Rule, label: Callable[[str], str] = str) -> str:
    """`label` gives an app's name for its id."""
    template = (rule.template or "").replace("-", " ")
    return _ACTIONS[rule.action].format(what=_what(rule.match, label), template=template)


def default_name(rule: Rule, label: Callable[[str], str] = str) -> str:
    return one_line(describe(rule, label), limits.RULE_NAME_LENGTH)


def _what(match: Match, label: Callable[[str], str]) -> str:
    only_calm = set(match.urgencies) == {Urgency.LOW, Urgency.NORMAL}
    words = []
    if match.urgencies:
        urgencies = (
            urgency if urgency is Urgency.CRITICAL else f"{urgency}-urgency" for urgency in match.urgencies
        )
        words.append("non-critical" if only_calm else _either(urgencies))
    left_out = [intent for intent in Intent if intent not in match.intents]
    all_but = 0 < len(left_out) < len(match.intents)
    named = () if all_but else match.intents
    nouns = INTENT_NOUNS if match.apps else INTENT_NOUNS | {Intent.UPDATE: "plain updates"}
    words.append(_either(nouns[intent] for intent in named) or "notifications")
    if match.apps:
        words.append("from " + _either(label(app) for app in match.apps))
    if match.sources:
        words.append("from " + _either(f"the {source} source" for source in match.sources))
    if match.entities:
        words.append("on " + _either(map(_short, match.entities)))
    if match.terms:
        words.append("that say " + _either(f"“{term}”" for term in match.terms))
    if all_but:
        words.append("except " + _either(INTENT_NOUNS[intent] for intent in left_out))
    return " ".join(words)


def _short(entity: str) -> str:
    """Without its scheme, where that is still the same key."""
    name = entity.partition(":")[2]
    return name if entity_key(name) == entity else entity


def _either(names: Iterable[str]) -> str:
    return joined(names, "or")
