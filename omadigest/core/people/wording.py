"""How alike two texts are."""

import re

from omadigest.core import limits
from omadigest.core.records.item import Item
from omadigest.core.text.languages import Languages
from omadigest.core.text.tokens import UNSPACED, fold, without_addresses

_STEM = 6
_WORD = re.compile(rf"[^\W\d_{UNSPACED}]{{3,}}|(?=([{UNSPACED}]{{2}}))")


def stems_of(item: Item, languages: Languages) -> frozenset[str]:
    """The starts of its first telling words. Where a script has no spaces, each pair of signs is a word."""
    text = without_addresses(fold(f"{item.heading}\n{item.message}"[: limits.READ_LENGTH]))
    words = (match[0] or match[1] for match in _WORD.finditer(text))
    stems = dict.fromkeys(word[:_STEM] for word in words if not languages.is_common(word))
    return frozenset(list(stems)[: limits.CORRECTION_WORDS])


def likeness(first: frozenset[str], second: frozenset[str]) -> float:
    """From 0 to 1."""
    return 2 * len(first & second) / (len(first) + len(second)) if first and second else 0.0
