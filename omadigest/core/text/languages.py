"""All the languages: which of them a text is in, and which of their phrases it has."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import repeat
from typing import Any, Self

from omadigest.api.errors import BadInputError
from omadigest.core.text import tokens
from omadigest.core.text.language import Language
from omadigest.core.text.senses import Sense

_VOTE_BITS = 24

Spoken = Sequence[Language]
"""The languages that a text may be in, likeliest first."""

Found = tuple[int, int, frozenset[Sense]]
"""Where a phrase starts and ends, and its senses."""


class Languages:
    def __init__(self, languages: Sequence[Language]) -> None:
        # A borrowed language comes first, so that it wins a tie.
        self._languages = sorted(languages, key=lambda language: not language.borrowed)
        # For each word, a vote for each language that has it, packed so that one sum counts them all.
        self._speakers: dict[str, int] = {}
        shared: dict[int, int] = {}
        for place, language in enumerate(self._languages):
            for word in language.vocabulary():
                votes = self._speakers.get(word, 0) | word.isalpha() << place * _VOTE_BITS
                self._speakers[word] = shared.setdefault(votes, votes)
        self._elected = lru_cache(maxsize=256)(self._elect)
        endings = {ending for language in languages for ending in language.compounds}
        self._compounds = tuple(sorted(endings, key=lambda ending: (-len(ending), ending)))

    @classmethod
    def parse(cls, documents: Sequence[Mapping[str, Any]]) -> Self:
        return cls([_language(document) for document in documents])

    def knows(self, word: str) -> bool:
        return word in self._speakers

    def word_for(self, token: str) -> str:
        """What stands for a token in phrases: itself, its kind, or the end of a compound."""
        if token in self._speakers:
            return token
        if token[0].isdigit():
            return tokens.CLOCK if ":" in token else tokens.NUMBER
        if token in tokens.CURRENCIES:
            return tokens.MONEY
        if token[0] == "@":
            return token if token in tokens.PLACEHOLDERS else tokens.SOMEONE
        if token[0] in ":=" and len(token) > 1:
            return tokens.NIL
        if token.endswith(self._compounds):
            return next(ending for ending in self._compounds if token.endswith(ending))
        return token if token.isalpha() else tokens.last_part(token)

    def spoken_in(self, words: Sequence[str]) -> Spoken:
        """Each word votes for the languages that have it. A borrowed language always takes part."""
        return self._elected(sum(map(self._speakers.get, words, repeat(0))))

    def _elect(self, packed: int) -> Spoken:
        votes = [(packed >> place * _VOTE_BITS) % (1 << _VOTE_BITS) for place in range(len(self._languages))]
        most = max(votes, default=0)
        ranked = sorted(zip(votes, self._languages, strict=True), key=lambda pair: -pair[0])
        return tuple(language for count, language in ranked if language.borrowed or 2 * count > most)


def _language(document: Mapping[str, Any]) -> Language:
    try:
        return Language(document)
    except ValueError as error:
        name = document.get("name", "a nameless language")
        raise BadInputError(f"In the file for {name}, {error}. See docs/languages.md.") from None


def find_phrases(words: Sequence[str], spoken: Spoken) -> list[Found]:
    """Every phrase among the words, in order, and the longest first of those that start together.

    An everyday word of the likeliest language means nothing in the others: Portuguese "no" denies nothing.
    """
    found: dict[tuple[int, int], frozenset[Sense]] = {}
    count = len(words)
    for language in spoken:
        phrases = language.phrases
        taken = () if language is spoken[0] else spoken[0].common
        for start, key in enumerate(words):
            senses, end = phrases.get(key), start + 1
            while senses is not None:
                if senses and key not in taken:
                    found[start, -end] = senses | found.get((start, -end), senses)
                key = f"{key} {words[end]}" if end < count else ""
                senses, end = phrases.get(key), end + 1
    return [(start, -end, found[start, end]) for start, end in sorted(found)]
