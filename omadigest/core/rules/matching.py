"""Which rule decides about an item."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from omadigest.core import limits
from omadigest.core.records.item import Item
from omadigest.core.records.rule import Match, Rule

# Scripts from here on (Thai, Chinese, Japanese, Korean) do not set every word apart with spaces.
_SPACED_LETTER = r"[^\W_\u0e00-\U0010ffff]"
_REPOSITORY_SCHEMES = ("gh", "gl")


def winner(rules: Iterable[Rule], item: Item) -> Rule | None:
    """Of the enabled rules that match, the one with the highest priority; on a tie, the older."""
    fitting = (rule for rule in rules if rule.enabled and matches(rule.match, item))
    return max(fitting, key=lambda rule: rule.priority, default=None)


def matches(match: Match, item: Item) -> bool:
    return (
        (not match.apps or any(item.origin.is_named(app) for app in match.apps))
        and (not match.sources or item.origin.source in match.sources)
        and (not match.intents or item.intent in match.intents)
        and (not match.urgencies or item.urgency in match.urgencies)
        and (not match.entities or any(_is_about(item, entity) for entity in match.entities))
        and (not match.terms or _says(item, match.terms))
    )


def _says(item: Item, terms: Iterable[str]) -> bool:
    text = _text(item.title, item.body)
    return any(_term(term).search(text) for term in terms)


def _is_about(item: Item, entity: str) -> bool:
    """A repository covers its pull requests, a project its tickets, and a link the pages below it."""
    if any(_key(entity).match(key) for key in item.entities):
        return True
    scheme, _, name = entity.partition(":")
    if scheme not in _REPOSITORY_SCHEMES or "#" in name or "!" in name:
        return False
    return _repository(name).search(_text(item.title, item.body)) is not None


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())


def _text(title: str, body: str) -> str:
    return f"{_folded(title)}\n{_folded(body)}"


@lru_cache(maxsize=limits.RULES * limits.RULE_VALUES)
def _term(term: str) -> re.Pattern[str]:
    """Whole words, singular or plural, so that "sale" finds "Sales" but not "wholesale"."""
    folded = _folded(term)
    start = f"(?<!{_SPACED_LETTER})" if re.match(_SPACED_LETTER, folded) else ""
    end = f"(?:e?s)?(?!{_SPACED_LETTER})" if re.match(_SPACED_LETTER, folded[-1:]) else ""
    return re.compile(start + re.escape(folded) + end)


@lru_cache(maxsize=limits.RULES * limits.RULE_VALUES)
def _key(entity: str) -> re.Pattern[str]:
    below = r"-\d" if entity.startswith("task:") else "[#!/?]"
    return re.compile(f"{re.escape(entity)}(?:$|{below})", re.IGNORECASE)


@lru_cache(maxsize=limits.RULES * limits.RULE_VALUES)
def _repository(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w.-]){re.escape(name.casefold())}(?![\w-]|\.(?!git\b)\w)")
