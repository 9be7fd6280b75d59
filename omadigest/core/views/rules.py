"""Rules and previews, as clients see them."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace

from omadigest.api.rules import (
    ChipView,
    ConflictView,
    DraftView,
    ExampleView,
    MatchView,
    NamedApp,
    PeriodView,
    PreviewView,
    ReadyView,
    RuleList,
    RuleNames,
    RuleView,
)
from omadigest.core import limits
from omadigest.core.broker.broker import Broker
from omadigest.core.clock import clock_time, iso, optional_iso
from omadigest.core.records.base import Instant
from omadigest.core.records.item import Item
from omadigest.core.records.rule import Match, Rule, RuleAction
from omadigest.core.rules.apps import Apps
from omadigest.core.rules.checks import hides
from omadigest.core.rules.description import INTENT_NOUNS, default_name, describe, match_words
from omadigest.core.rules.known import Known
from omadigest.core.rules.matching import given, is_in_time, matches, needs_text
from omadigest.core.rules.order import by_precedence
from omadigest.core.rules.periods import period_words
from omadigest.core.rules.previews import Conflict, Draft, conflicts
from omadigest.core.rules.ready import for_corrections
from omadigest.core.wording import counted, listed, one_line

_WOULD_HAVE = {
    RuleAction.IGNORE: "muted",
    RuleAction.HOLD: "held",
    RuleAction.DIGEST: "put in the digest",
    RuleAction.NOTIFY: "alerted you about",
    RuleAction.RAISE: "raised",
    RuleAction.SHOW: "let through",
}
_CHIPS_PER_FIELD = 6


def known_names(broker: Broker) -> Known:
    return Known(broker.config, broker.items(), (person.name for person in broker.state.people.values()))


def names_view(known: Known) -> RuleNames:
    return RuleNames(
        apps=[NamedApp(id=app, label=known.apps.label(app)) for app in known.apps.seen],
        people=known.people[: limits.PICKER_NAMES],
        places=known.places[: limits.PICKER_NAMES],
    )


def rules_view(broker: Broker, now: Instant) -> RuleList:
    config = broker.config
    apps = Apps(config, (item.origin for item in broker.items()))
    return RuleList(
        rules=[
            _rule_view(broker, rule, apps) for rule in by_precedence(config.rules) if not rule.has_ended(now)
        ],
        suggestions=rule_suggestions(broker, now),
    )


def rule_suggestions(broker: Broker, now: Instant) -> list[ReadyView]:
    return [
        ReadyView(id=each.id, label=each.label, draft=draft_view(each.draft), corrections=[*each.corrections])
        for each in for_corrections(broker.state.corrections.values(), broker.config)
        if broker.state.dismissals.get(each.id, 0) <= now
    ]


def _match_view(match: Match) -> MatchView:
    fields = asdict(match).items()
    return MatchView(**{name: list(value) if isinstance(value, tuple) else value for name, value in fields})  # type: ignore[arg-type]


def draft_view(draft: Draft | Rule) -> DraftView:
    when = draft.when
    return DraftView(
        action=draft.action,
        priority=draft.priority,
        template=draft.template,
        match=_match_view(draft.match),
        also=list(map(_match_view, draft.also)),
        unless=list(map(_match_view, draft.unless)),
        when=PeriodView(days=list(when.days), hours=when.hours, outside=when.outside) if when else None,
        until=optional_iso(draft.until),
    )


def _rule_view(broker: Broker, rule: Rule, apps: Apps) -> RuleView:
    return RuleView(
        **vars(draft_view(rule)),
        id=rule.id,
        name=default_name(rule, apps) if rule.name == default_name(rule) else rule.name,
        enabled=rule.enabled,
        description=describe(rule, apps),
        hits=broker.state.rule_hits.get(rule.id, 0),
        last_hit_at=optional_iso(broker.state.rule_times.get(rule.id)),
    )


def _chips(draft: Draft | Rule, known: Known, now: Instant) -> Iterator[ChipView]:
    def chip(label: str, **fields: object) -> ChipView:
        return ChipView(label=label, without=draft_view(replace(draft, **fields)))  # type: ignore[arg-type]

    for name, values in given(draft.match).items():
        is_list = isinstance(getattr(draft.match, name), tuple)
        for part in [values] if len(values) > _CHIPS_PER_FIELD else [(value,) for value in values]:
            words = match_words(Match(**{name: part if is_list else part[0]}), known.apps)  # type: ignore[arg-type]
            left = tuple(value for value in values if value not in part) if is_list else None
            words = words.removeprefix("notifications ").removesuffix(" notifications")
            yield chip(words, match=replace(draft.match, **{name: left}))  # type: ignore[arg-type]
    for word, others in (("also", draft.also), ("unless", draft.unless)):
        for other in others:
            words = match_words(other, known.apps).removeprefix("notifications ")
            words = "mentions of me" if other == Match(mentions_me=True) else words
            rest = tuple(each for each in others if each != other)
            yield chip(f"{'except' if word == 'unless' else word} {words}", **{word: rest})
    if draft.when:
        yield chip(period_words(draft.when), when=None)
    if draft.until is not None:
        yield chip(f"until {clock_time(draft.until, now, known.config.zone)}", until=None)


def _conflict_view(conflict: Conflict) -> ConflictView:
    rule = conflict.rule
    return ConflictView(
        rule=rule.id,
        name=rule.name,
        action=rule.action,
        priority=rule.priority,
        winner="draft" if conflict.draft_wins else rule.id,
    )


def refusal_view(
    draft: Draft | Rule, known: Known, refusal: str, unread_words: Sequence[str], now: Instant
) -> PreviewView:
    return PreviewView(
        token=None,
        expires_at=None,
        refusal=refusal,
        draft=draft_view(draft),
        description="",
        conflicts=[],
        notes=[],
        unread_words=list(unread_words),
        stopped=False,
        matches=[],
        match_count=0,
        week_count=0,
        needed_count=0,
        effect="",
        chips=list(_chips(draft, known, now)),
        examples=[],
    )


def offer_view(
    rule: Rule, known: Known, token: str, unread_words: Sequence[str], now: Instant
) -> PreviewView:
    config = known.config
    found = [item for item in reversed(known.items) if matches(rule, item, config)]
    in_time = [item for item in found if is_in_time(rule, item, config)]
    needed = [item for item in in_time if item.needs_user]
    return replace(
        refusal_view(rule, known, "", unread_words, now),
        token=token,
        expires_at=iso(now + limits.PREVIEW_AGE),
        description=describe(rule, known.apps, config.zone),
        conflicts=[
            _conflict_view(each)
            for each in conflicts(rule, config.rules, known.apps)
            if not each.rule.has_ended(now)
        ],
        notes=list(_notes(rule, known)),
        matches=[item.id for item in found[: limits.PREVIEW_MATCHES]],
        match_count=len(found),
        week_count=len(in_time),
        needed_count=len(needed),
        effect=_effect(rule.action, len(in_time), len(needed)),
        # What would be missed is the best example.
        examples=examples([*needed, *in_time] if hides(rule.action) else in_time),
    )


def _effect(action: RuleAction, count: int, needed: int) -> str:
    if not count:
        return "It would have matched nothing in the last seven days."
    words = f"In the last seven days it would have {_WOULD_HAVE[action]} {counted(count, 'notification')}"
    if count == 1:
        return f"{words}, which {'needed' if needed else 'did not need'} you."
    return f"{words}; {needed or 'none'} of them needed you."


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


def _notes(rule: Rule, known: Known) -> Iterator[str]:
    """Where a rule would do more, or less, than a person might expect."""
    parts, apps = (*rule.alternatives, *rule.unless), known.apps
    strangers = {
        "No app called {} has been seen.": [
            app for part in parts for app in part.apps if not apps.known(app)
        ],
        "Nobody called {} has written yet.": [
            name for part in parts for name in part.people if not known.called(name) and "@" not in name
        ],
        "Nothing has come from {} yet.": [
            *(place for part in parts for place in part.places if not known.place(place)),
            *(name for part in parts for name in part.services if not known.has(Match(services=(name,)))),
        ],
    }
    for words, names in strangers.items():
        if names:
            near = known.near(names[0])
            yield words.format(listed(names)) + (f" Did you mean {near}?" if near else "")
    if rule.action is not RuleAction.SHOW and (unread := _unread_apps(rule, apps)):
        yield f"This rule needs the text of {listed(unread)}, which is not kept. See Settings → Privacy."
    if known.config.names_guessed and any(part.mentions_me for part in parts):
        yield "Any @name may count as a mention of you, until you give your names in Settings → Behavior."
    match = rule.match
    for app in match.apps if hides(rule.action) and len(given(match)) == 1 else ():
        if apps.carries_others(app) or apps.is_blind_browser(app):
            carried = dict.fromkeys(item.origin.label for item in known.items if item.origin.via == app)
            seen = f" So far it has carried {listed(list(carried), 6)}." if carried else ""
            yield (
                f"All that comes through {apps.label(app)} goes with it: mail such as Gmail, "
                f"calendar reminders and critical pages too.{seen}"
            )
            break
    if len(match.intents) == 1 and len(given(match)) == 1:
        yield f"This covers all {INTENT_NOUNS[match.intents[0]]}, from any app."


def _unread_apps(rule: Rule, apps: Apps) -> list[str]:
    """Of a whole kind of apps, only those that the user has."""
    parts = (part for part in rule.alternatives if any(map(needs_text, (part, *rule.unless))))
    named = (app for part in parts for app in part.apps if app in apps.seen or not part.apps[1:])
    return [apps.label(app) for app in dict.fromkeys(named) if not apps.keeps_text(app)]
