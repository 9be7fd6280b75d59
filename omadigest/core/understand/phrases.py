"""The notation of phrase lists: commas or lines between phrases, and `(a|b|)` for a choice."""

import re
from collections.abc import Iterable, Iterator
from itertools import product

from omadigest.core.understand.tokens import fold

_BETWEEN = re.compile(r"[,\n]")
_CHOICE = re.compile(r"\(([^()]*)\)")


def expand(listing: str) -> Iterator[str]:
    """Every phrase of a list, folded. Raises ValueError for a bracket or bar out of place."""
    for entry in _BETWEEN.split(fold(listing)):
        for phrase in _choose(entry):
            if "(" in phrase or "|" in phrase or ")" in phrase:
                raise ValueError(f"the brackets of {entry.strip()!r} do not pair up")
            if words := phrase.split():
                yield " ".join(words)


def _choose(entry: str) -> Iterable[str]:
    """Innermost choices first, so that they may nest."""
    if "(" not in entry or len(parts := _CHOICE.split(entry)) == 1:
        return (entry,)
    choices = [part.split("|") if index % 2 else (part,) for index, part in enumerate(parts)]
    return dict.fromkeys(phrase for chosen in product(*choices) for phrase in _choose("".join(chosen)))
