"""Which rule decides about an item."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cached_property, lru_cache

from omadigest.core import limits
from omadigest.core.records.item import Item
from omadigest.core.records.rule import Match, Rule

# Scripts from here on (Thai, Chinese, Japanese, Korean) do not set every word apart with spaces.
_SPACED_LETTER = r"[^\W_\u0e00-\U0010ffff]"
_REPOSITORY_SCHEMES = ("gh", "gl")


def winner(rules: Sequence[Rule], item: Item) -> Rule | None:
    """Of the enabled rules that match, the one with the highest priority; on a tie, the older."""
    if not rules:
        return None
    candidate = _Candidate(item)
    fitting = (rule for rule in rules if rule.enabled and candidate.fits(rule.match))
    return max(fitting, key=lambda rule: rule.priority, default=None)


def matches(match: Match, item: Item) -> bool:
    return _Candidate(item).fits(match)


class _Candidate:
    """Folds an item's text only if a rule asks for it, and then once for all rules."""

    def __init__(self, item: Item) -> None:
        self._item = item

    def fits(self, match: Match) -> bool:
        item = self._item
        return (
            (not match.apps or any(map(item.origin.is_named, match.apps)))
            and (not match.sources or item.origin.source in match.sources)
            and (not match.intents or item.intent in match.intents)
            and (not match.urgencies or item.urgency in match.urgencies)
            and (not match.entities or any(map(self._is_about, match.entities)))
            and (not match.terms or any(map(self._says, match.terms)))
        )

    @cached_property
    def _text(self) -> str:
        return f"{_folded(self._item.title)}\n{_folded(self._item.body)}"

    def _says(self, term: str) -> bool:
        # A plain search is far quicker than a pattern that starts with a boundary, and mostly settles it.
        return _folded(term) in self._text and _term(term).search(self._text) is not None

    def _is_about(self, entity: str) -> bool:
        """A repository covers its pull requests, a project its tickets, and a link the pages below it."""
        if any(_key(entity).match(key) for key in self._item.entities):
            return True
        scheme, _, name = entity.casefold().partition(":")
        is_repository = scheme in _REPOSITORY_SCHEMES and "#" not in name and "!" not in name
        return is_repository and name in self._text and _repository(name).search(self._text) is not None


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())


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
    return re.compile(rf"(?<![\w.-]){re.escape(name)}(?![\w-]|\.(?!git\b)\w)")
