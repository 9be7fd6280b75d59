"""One language file, compiled."""

import sys
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from omadigest.core.text import tokens
from omadigest.core.text.phrases import checked, expand, words_in
from omadigest.core.text.senses import Sense
from omadigest.core.text.time_words import TimeWords

_KEYS = frozenset({"name", "borrowed", "common", "compounds", "words", "time", "due"})


class Language:
    def __init__(self, document: Mapping[str, Any]) -> None:
        """Raises ValueError for whatever cannot be read."""
        if unknown := document.keys() - _KEYS:
            raise ValueError(f"{min(unknown)!r} is not a known key")
        self.borrowed = bool(document.get("borrowed"))
        self.common = frozenset(words_in(_text(document, "common")))
        self.compounds = frozenset(expand(_text(document, "compounds")))
        self.time = TimeWords(_table(document, "time"))
        self.due = TimeWords(_table(document, "time"), _table(document, "due"))
        self._listings: dict[Sense, str] = {}
        for name, listing in _table(document, "words").items():
            if name.upper() not in Sense.__members__:
                raise ValueError(f"{name!r} is not a class of words")
            self._listings[Sense[name.upper()]] = listing.replace("$", tokens.EDGE)

    def vocabulary(self) -> frozenset[str]:
        return self.common.union(*map(words_in, self._listings.values()))

    @cached_property
    def phrases(self) -> Mapping[str, frozenset[Sense]]:
        """Every phrase, and with no senses every beginning of one. Built when the language is first met."""
        nothing: frozenset[Sense] = frozenset()
        phrases: dict[str, frozenset[Sense]] = {}
        for sense, listing in self._listings.items():
            with_sense: dict[frozenset[Sense], frozenset[Sense]] = {}  # thousands of phrases share a few sets
            for words in filter(_says_something, map(tokens.split, expand(listing))):
                key = sys.intern(words[0])
                for word in words[1:]:
                    phrases.setdefault(key, nothing)
                    key = f"{key} {word}"
                earlier = phrases.get(key, nothing)
                phrases[key] = with_sense.get(earlier) or with_sense.setdefault(earlier, earlier | {sense})
        return phrases


def _says_something(words: list[str]) -> bool:
    return words.count(tokens.EDGE) < len(words)


def _text(document: Mapping[str, Any], key: str) -> str:
    value = document.get(key, "")
    if not isinstance(value, str):
        raise ValueError(f"{key!r} must be a string")
    return checked(value)


def _table(document: Mapping[str, Any], key: str) -> dict[str, str]:
    table = document.get(key, {})
    if not isinstance(table, Mapping):
        raise ValueError(f"{key!r} must be a table")
    return {name: _text(table, name) for name in table}
