"""The language files, compiled into one table of phrases."""

import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from omadigest.core.errors import BadInputError
from omadigest.core.understand import tokens
from omadigest.core.understand.phrases import expand
from omadigest.core.understand.senses import Sense
from omadigest.core.understand.time_words import TimeWords

_KEYS = frozenset({"code", "borrowed", "common", "compounds", "words", "time"})
_NO_SENSES: frozenset[Sense] = frozenset()

# A set of languages is a bit mask, which keeps the tables small.
_Entry = tuple[tuple[int, Sense], ...]


@dataclass(frozen=True, slots=True)
class Language:
    bit: int
    common: frozenset[str]
    """Its everyday words. They show that a text is in this language, and then mean nothing in any other."""
    time: TimeWords


@dataclass(frozen=True, slots=True)
class Spoken:
    """The languages that a text may be in, likeliest first."""

    languages: tuple[Language, ...]
    mask: int


@dataclass(slots=True)
class Languages:
    _languages: list[Language] = field(default_factory=list)
    _borrowed: int = 0
    _phrases: dict[str, _Entry] = field(default_factory=dict)
    """Every phrase, and with an empty entry every beginning of one."""
    _vocabulary: dict[str, int] = field(default_factory=dict)
    _compounds: tuple[str, ...] = ()

    @classmethod
    def parse(cls, documents: Sequence[Mapping[str, Any]]) -> Self:
        languages = cls()
        entries: dict[_Entry, _Entry] = {}
        for document in documents:
            try:
                languages._add(document, entries)
            except ValueError as error:
                raise BadInputError(f"Language file {document.get('code', '?')}: {error}.") from None
        return languages

    def knows(self, word: str) -> bool:
        return word in self._vocabulary

    def word_for(self, token: str) -> str:
        """What stands for a token that no phrase has: its kind, or the end of a compound."""
        if token[0].isdigit():
            return tokens.CLOCK if ":" in token else tokens.NUMBER
        if token[0] == "@":
            return tokens.SOMEONE if len(token) > 1 else token
        if token[0] in ":=":
            return ":0"
        if token.endswith(self._compounds):
            return next(ending for ending in self._compounds if token.endswith(ending))
        return tokens.last_part(token)

    def spoken_in(self, words: Sequence[str]) -> Spoken:
        """Each word votes for the languages that have it. A borrowed language always takes part."""
        masks = Counter(self._vocabulary.get(word, 0) for word in words if word.isalpha()).items()
        votes = [sum(count for mask, count in masks if mask & each.bit) for each in self._languages]
        most = max(votes, default=0)
        ranked = sorted(
            zip(votes, self._languages, strict=True),
            key=lambda pair: (-pair[0], not pair[1].bit & self._borrowed),
        )
        chosen = tuple(each for count, each in ranked if 2 * count > most or each.bit & self._borrowed)
        return Spoken(chosen, sum(each.bit for each in chosen))

    def find(self, words: Sequence[str], spoken: Spoken) -> Iterator[tuple[int, int, frozenset[Sense]]]:
        """The longest phrase at each word, as start, end and senses, unless it lies inside an earlier one."""
        phrases, count, reached = self._phrases, len(words), 0
        for start, key in enumerate(words):
            entry, end = phrases.get(key), start + 1
            found, found_end = _NO_SENSES, 0
            while entry is not None:
                if entry and end > reached and (senses := _senses(key, entry, spoken)):
                    found, found_end = senses, end
                if end == count:
                    break
                key = f"{key} {words[end]}"
                entry, end = phrases.get(key), end + 1
            if found:
                reached = found_end
                yield start, found_end, found

    def _add(self, document: Mapping[str, Any], entries: dict[_Entry, _Entry]) -> None:
        if unknown := document.keys() - _KEYS:
            raise ValueError(f"{min(unknown)!r} is not a known key")
        bit = 1 << len(self._languages)
        common = frozenset(map(sys.intern, tokens.split(tokens.fold(_text(document, "common")))))
        self._learn(common, bit)
        compounds = {*self._compounds, *expand(_text(document, "compounds"))}
        self._compounds = tuple(sorted(compounds, key=lambda ending: (-len(ending), ending)))
        for name, listing in _table(document, "words").items():
            if name.upper() not in Sense.__members__:
                raise ValueError(f"{name!r} is not a class of words")
            self._add_phrases(listing, (bit, Sense[name.upper()]), entries)
        self._languages.append(Language(bit, common, TimeWords(_table(document, "time"))))
        if document.get("borrowed"):
            self._borrowed |= bit

    def _add_phrases(self, listing: str, meaning: tuple[int, Sense], entries: dict[_Entry, _Entry]) -> None:
        """Equal entries are shared through `entries`: there are thousands of phrases, and few meanings."""
        phrases, used = self._phrases, set()
        for phrase in expand(listing.replace("$", tokens.EDGE)):
            words = tokens.split(phrase)
            if not words:
                raise ValueError(f"{phrase!r} has no words")
            used.update(words)
            key = sys.intern(words[0])
            for word in words[1:]:
                phrases.setdefault(key, ())
                key = f"{key} {word}"
            entry = (*phrases.get(key, ()), meaning)
            phrases[key] = entries.setdefault(entry, entry)
        self._learn(frozenset(map(sys.intern, used)), meaning[0])

    def _learn(self, words: frozenset[str], bit: int) -> None:
        for word in words:
            self._vocabulary[word] = self._vocabulary.get(word, 0) | bit


def _senses(phrase: str, entry: _Entry, spoken: Spoken) -> frozenset[Sense]:
    first = spoken.languages[0]
    mask = first.bit if phrase in first.common else spoken.mask
    return frozenset(sense for bit, sense in entry if bit & mask)


def _text(document: Mapping[str, Any], key: str) -> str:
    value = document.get(key, "")
    if not isinstance(value, str):
        raise ValueError(f"{key!r} must be a string")
    return value


def _table(document: Mapping[str, Any], key: str) -> dict[str, str]:
    table = document.get(key, {})
    if not isinstance(table, Mapping):
        raise ValueError(f"{key!r} must be a table")
    return {name: _text(table, name) for name in table}
