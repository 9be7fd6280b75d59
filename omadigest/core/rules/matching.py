"""The one matcher: for rules, their previews, and the apps and people that always come through."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import repeat
from typing import Any

from omadigest.core import limits
from omadigest.core.config import Config
from omadigest.core.records.base import Instant
from omadigest.core.records.item import Item
from omadigest.core.records.rule import Match, Rule, RuleAction, Scope
from omadigest.core.rules.conditions import CONDITIONS, Candidate
from omadigest.core.rules.periods import covers


@lru_cache(maxsize=limits.RULES * 4)
def given(match: Match) -> dict[str, tuple[Any, ...]]:
    """The fields that it sets, each with its values."""
    fields = ((name, getattr(match, name)) for name in CONDITIONS)
    return {
        name: value if isinstance(value, tuple) else (value,)
        for name, value in fields
        if value not in (None, ())
    }


def _fits(match: Match, candidate: Candidate) -> bool:
    for name, values in given(match).items():
        if not (all if name == "all_terms" else any)(map(CONDITIONS[name], repeat(candidate), values)):
            return False
    return True


def _takes_in(scope: Scope, candidate: Candidate) -> bool:
    return any(map(_fits, scope.alternatives, repeat(candidate))) and not any(
        _may_fit(match, candidate) for match in scope.unless
    )


def _may_fit(match: Match, candidate: Candidate) -> bool:
    """An item whose text was not kept may be the one that an exception names."""
    if not candidate.item.privacy.keeps_text:
        match = Match(apps=match.apps, sources=match.sources, urgencies=match.urgencies)
    return _fits(match, candidate)


def needs_text(match: Match) -> bool:
    return bool(given(match).keys() - {"apps", "sources", "urgencies"})


def matches(scope: Scope, item: Item, config: Config) -> bool:
    """Leaves `when` and `until` out of account."""
    return _takes_in(scope, Candidate(item, config))


def matches_any(scopes: Iterable[Scope], item: Item, config: Config) -> bool:
    return any(map(_takes_in, scopes, repeat(Candidate(item, config))))


def is_in_time(scope: Scope, item: Item, config: Config) -> bool:
    return scope.when is None or covers(scope.when, item.at, config.zone)


def fitting(config: Config, item: Item, now: Instant) -> list[Rule]:
    """The rules in force that match, oldest first."""
    candidate = Candidate(item, config)
    return [
        rule
        for rule in config.rules
        if rule.enabled
        and not rule.has_ended(now)
        and _takes_in(rule, candidate)
        and is_in_time(rule, item, config)
    ]


def winner(rules: list[Rule]) -> Rule | None:
    """The one with the highest priority; on a tie, the older. `show` does not compete."""
    competing = (rule for rule in rules if rule.action is not RuleAction.SHOW)
    return max(competing, key=lambda rule: rule.priority, default=None)


def show_scopes(config: Config, now: Instant) -> Iterator[Scope]:
    """The `show` rules in force, and the settings that are short for one."""
    quiet = config.settings.quiet
    if quiet.always_apps:
        yield Scope(match=Match(apps=tuple(map(config.profiles.app_id, quiet.always_apps))))
    if quiet.always_people:
        yield Scope(match=Match(people=quiet.always_people))
    for rule in config.rules:
        if rule.action is RuleAction.SHOW and rule.enabled and not rule.has_ended(now):
            yield rule
