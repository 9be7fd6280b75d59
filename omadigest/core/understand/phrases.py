"""The notation of phrase lists: commas or lines between phrases, and `(a|b|)` for a choice."""

import re
from collections.abc import Iterator
from itertools import product

from omadigest.core.understand.tokens import fold

_BETWEEN = re.compile(r"[,\n]")
_CHOICE = re.compile(r"\(([^()]*)\)")


def expand(listing: str) -> Iterator[str]:
    """Every phrase of a list, folded. Raises ValueError for a bracket or bar out of place."""
    for entry in _BETWEEN.split(fold(listing)):
        parts = _CHOICE.split(entry)
        if any(mark in fixed for fixed in parts[::2] for mark in "(|)"):
            raise ValueError(f"the brackets of {entry.strip()!r} do not pair up")
        choices = [part.split("|") for part in parts]
        for chosen in product(*choices):
            if phrase := " ".join("".join(chosen).split()):
                yield phrase
