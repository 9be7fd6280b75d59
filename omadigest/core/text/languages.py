"""All the languages: which of them a text is in, and which of their phrases it has."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Self

from omadigest.api.errors import BadInputError
from omadigest.core.text import tokens
from omadigest.core.text.language import Language
from omadigest.core.text.senses import Sense

Spoken = Sequence[Language]
"""The languages that a text may be in, likeliest first."""

Found = tuple[int, int, frozenset[Sense]]
"""Where a phrase starts and ends, and its senses."""


class Languages:
    def __init__(self, languages: Sequence[Language]) -> None:
        # A borrowed language comes first, so that it wins a tie.
        self._languages = sorted(languages, key=lambda language: not language.borrowed)
        self._speakers: dict[str, tuple[Language, ...]] = {}
        for language in self._languages:
            for word in language.vocabulary():
                self._speakers[word] = (*self._speakers.get(word, ()), language)
        endings = {ending for language in languages for ending in language.compounds}
        self._compounds = tuple(sorted(endings, key=lambda ending: (-len(ending), ending)))

    @classmethod
    def parse(cls, documents: Sequence[Mapping[str, Any]]) -> Self:
        return cls([_language(document) for document in documents])

    def knows(self, word: str) -> bool:
        return word in self._speakers

    def is_common(self, word: str) -> bool:
        return any(word in language.common for language in self._languages)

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
        votes = Counter(
            language for word in words if word.isalpha() for language in self._speakers.get(word, ())
        )
        most = max(votes.values(), default=0)
        ranked = sorted(self._languages, key=lambda language: -votes[language])
        return tuple(language for language in ranked if language.borrowed or 2 * votes[language] > most)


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
