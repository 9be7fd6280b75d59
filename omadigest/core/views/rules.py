"""Rules and previews, as clients see them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict

from omadigest.core import limits
from omadigest.core.clock import iso
from omadigest.core.records.item import Item
from omadigest.core.records.rule import Match, Rule, RuleAction
from omadigest.core.records.vocabulary import Intent
from omadigest.core.rules.apps import Apps
from omadigest.core.rules.description import INTENT_NOUNS, default_name, describe
from omadigest.core.rules.matching import matches
from omadigest.core.rules.previews import Conflict, Draft
from omadigest.core.views.items import View
from omadigest.core.wording import listed, one_line


def draft_view(draft: Draft | Rule) -> View:
    return {
        "action": draft.action,
        "priority": draft.priority,
        "template": draft.template,
        "match": {field: list(values) for field, values in asdict(draft.match).items()},
    }


def rule_view(rule: Rule, apps: Apps, hits: int) -> View:
    return {
        "id": rule.id,
        "name": default_name(rule, apps.label) if rule.name == default_name(rule) else rule.name,
        **draft_view(rule),
        "enabled": rule.enabled,
        "description": describe(rule, apps.label),
        "hits": hits,
    }


def conflict_view(conflict: Conflict) -> View:
    rule = conflict.rule
    return {
        "rule": rule.id,
        "name": rule.name,
        "action": rule.action,
        "priority": rule.priority,
        "winner": "draft" if conflict.draft_wins else rule.id,
    }


def matches_view(match: Match, items: Iterable[Item]) -> View:
    found = [item for item in items if matches(match, item)][::-1] if match != Match() else []
    return {
        "matches": [item.id for item in found[: limits.PREVIEW_MATCHES]],
        "match_count": len(found),
        "examples": examples(found),
    }


def examples(items: Sequence[Item]) -> list[View]:
    """The first few that read differently."""
    shown: dict[str, View] = {}
    for item in items:
        title = one_line(item.heading or item.message or item.title, limits.HEADLINE_LENGTH)
        if title and title not in shown:
            shown[title] = {"id": item.id, "at": iso(item.at), "app_label": item.origin.label, "title": title}
        if len(shown) == limits.EXAMPLES:
            break
    return list(shown.values())


def notes(rule: Rule, apps: Apps) -> Iterator[str]:
    """Where a rule would do more, or less, than a person might expect."""
    match = rule.match
    if strangers := [app for app in match.apps if not apps.known(app)]:
        yield f"No app called {listed(strangers)} has been seen. A rule cannot name a person."
    if (
        rule.action is not RuleAction.NOTIFY
        and Intent.REQUEST in match.intents
        and Intent.UPDATE in match.intents
        and Intent.MENTION not in match.intents
    ):
        yield "A message that names you and asks for something is a request, so this rule matches it."
    # "Tests fail" and "builds pass" are read as an intent alone, which is wider than tests and builds.
    if len(match.intents) == 1 and not (match.apps or match.sources or match.entities or match.terms):
        yield f"This covers all {INTENT_NOUNS[match.intents[0]]}, from any app."
