"""The notation of phrase lists: commas or lines between phrases, and `(a|b|)` for a choice."""

import re
from collections.abc import Iterable, Iterator
from itertools import product

from omadigest.core.text import tokens

_BETWEEN = re.compile(r"[,\n]")
_CHOICE = re.compile(r"\(([^(),\n]*)\)")
_INFLECTED = re.compile(r"\b[a-z]+\([a-z|]*\)[a-z]*|\([a-z|]*\)[a-z]+")
_STRAY = re.compile(r"[^,\n]{0,40}[(|)][^,\n]{0,40}")


def expand(listing: str) -> Iterator[str]:
    """Every phrase of a list, folded."""
    for entry in _BETWEEN.split(tokens.fold(listing)):
        for phrase in _choose(entry):
            if words := phrase.split():
                yield " ".join(words)


def checked(listing: str) -> str:
    """Raises ValueError for a bracket or a bar out of place."""
    flat, count = listing, 1
    while count:
        flat, count = _CHOICE.subn("…", flat)
    if any(mark in flat for mark in "(|)"):
        raise ValueError(f"the brackets of {_STRAY.findall(flat)[0].strip()!r} do not pair up")
    return listing


def words_in(listing: str) -> set[str]:
    """The words that its phrases use, without spelling each phrase out."""
    spelled = _INFLECTED.sub(lambda word: " ".join(_choose(word[0])), tokens.fold(listing))
    return set(tokens.split(spelled))


def _choose(entry: str) -> Iterable[str]:
    """Innermost choices first, so that they may nest."""
    if "(" not in entry or len(parts := _CHOICE.split(entry)) == 1:
        return (entry,)
    choices = [part.split("|") if index % 2 else (part,) for index, part in enumerate(parts)]
    return dict.fromkeys(phrase for chosen in product(*choices) for phrase in _choose("".join(chosen)))
