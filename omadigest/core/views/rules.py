"""Rules and previews, as clients see them."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from omadigest.api.rules import (
    ConflictView,
    DraftView,
    ExampleView,
    MatchView,
    PreviewView,
    RuleList,
    RuleView,
)
from omadigest.core import limits
from omadigest.core.broker.broker import Broker
from omadigest.core.clock import iso
from omadigest.core.records.base import Instant
from omadigest.core.records.item import Item
from omadigest.core.records.rule import Rule, RuleAction
from omadigest.core.records.vocabulary import Intent
from omadigest.core.rules.apps import Apps
from omadigest.core.rules.description import INTENT_NOUNS, default_name, describe
from omadigest.core.rules.matching import matches
from omadigest.core.rules.order import by_precedence
from omadigest.core.rules.previews import Conflict, Draft, conflicts
from omadigest.core.wording import listed, one_line


def known_apps(broker: Broker) -> Apps:
    return Apps(broker.config, (item.origin for item in broker.items()))


def rules_view(broker: Broker) -> RuleList:
    apps, hits = known_apps(broker), broker.state.rule_hits
    rules = by_precedence(broker.config.rules)
    return RuleList(rules=[_rule_view(rule, apps, hits.get(rule.id, 0)) for rule in rules])


def _draft_view(draft: Draft | Rule) -> DraftView:
    return DraftView(
        action=draft.action,
        priority=draft.priority,
        template=draft.template,
        match=MatchView(**{field: list(values) for field, values in asdict(draft.match).items()}),
    )


def _rule_view(rule: Rule, apps: Apps, hits: int) -> RuleView:
    return RuleView(
        **vars(_draft_view(rule)),
        id=rule.id,
        name=default_name(rule, apps.label) if rule.name == default_name(rule) else rule.name,
        enabled=rule.enabled,
        description=describe(rule, apps.label),
        hits=hits,
    )


def _conflict_view(conflict: Conflict) -> ConflictView:
    rule = conflict.rule
    return ConflictView(
        rule=rule.id,
        name=rule.name,
        action=rule.action,
        priority=rule.priority,
        winner="draft" if conflict.draft_wins else rule.id,
    )


def refusal_view(draft: Draft, refusal: str, unread_words: Sequence[str], *, stopped: bool) -> PreviewView:
    return PreviewView(
        token=None,
        expires_at=None,
        refusal=refusal,
        draft=_draft_view(draft),
        description="",
        conflicts=[],
        notes=[],
        unread_words=list(unread_words),
        stopped=stopped,
        matches=[],
        match_count=0,
        examples=[],
    )


def offer_view(
    broker: Broker, rule: Rule, apps: Apps, token: str, unread_words: Sequence[str], now: Instant
) -> PreviewView:
    found = [item for item in broker.items()[::-1] if matches(rule.match, item)]
    return PreviewView(
        token=token,
        expires_at=iso(now + limits.PREVIEW_AGE),
        refusal="",
        draft=_draft_view(rule),
        description=describe(rule, apps.label),
        conflicts=[_conflict_view(each) for each in conflicts(rule, broker.config.rules, apps)],
        notes=list(_notes(rule, apps)),
        unread_words=list(unread_words),
        stopped=False,
        matches=[item.id for item in found[: limits.PREVIEW_MATCHES]],
        match_count=len(found),
        examples=examples(found),
    )


def examples(items: Sequence[Item]) -> list[ExampleView]:
    """The first few that read differently."""
    shown: dict[str, ExampleView] = {}
    for item in items:
        title = one_line(item.heading or item.message or item.title, limits.HEADLINE_LENGTH)
        if title and title not in shown:
            shown[title] = ExampleView(id=item.id, at=iso(item.at), app_label=item.origin.label, title=title)
        if len(shown) == limits.EXAMPLES:
            break
    return list(shown.values())


def _notes(rule: Rule, apps: Apps) -> Iterator[str]:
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
