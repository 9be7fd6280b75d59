"""Which of a text's words say something, and whether a source has them."""

import re
import unicodedata
from collections.abc import Set
from functools import cache

from omadigest.core.llm.grounding.facts import without_addresses
from omadigest.core.llm.grounding.vocabulary import (
    COUNTING_WORDS,
    PLAIN_WORDS,
    RISKY_WORDS,
    SAME_WORDS,
    TIME_WORDS,
    VERDICTS,
)
from omadigest.core.text.tokens import UNSPACED, fold

_WORD = re.compile(rf"[^\W\d_{UNSPACED}]+")
_CLITIC = re.compile(r"(?<=\w)(?:n['’]t|['’](?:s|re|ve|ll|d|m))\b")
_HANDLE = re.compile(rf"[@#]([^\W\d_{UNSPACED}]+)")
# Hiragana is mostly grammar. Katakana spells names and loan words, and Han words are mostly pairs.
_KATAKANA = re.compile("[\u30a1-\u30fa\u30fc]{2,}")
_HAN_PAIR = re.compile("(?=([\u3400-\u9fff]{2}))")
_SENTENCE_END = re.compile(r"[.!?;](?:\s|$)|[\n。！？；]")
_ENDINGS = re.compile(r"(?<=\w{3})(?:ments?|ures?|ings?|ions?|ie[ds]|e[ds]?|ly|y|(?<!s)s)$")
_FORBIDDEN = re.compile(r"\b(?:do not|dont|must not|should not|shouldnt|not to|never(?! mind)) (\w+)")
_NEGATION = re.compile(r"\b(?:no|not|never|dont|shouldnt|hold off|avoid)\b")
_COMPOUND = re.compile(r"\b([a-z]{4,})(?:out|back|up|off|down|over)s?\b")
_DOUBLED = re.compile(r"(\w)\1$")


def stem(word: str) -> str:
    folded = fold(word)
    full = SAME_WORDS.get(folded) or SAME_WORDS.get(folded.removesuffix("s"), folded)
    return _DOUBLED.sub(r"\1", _ENDINGS.sub("", full))


@cache
def _plain() -> frozenset[str]:
    """Numbers and times are among them, since those have checks of their own."""
    return frozenset(map(stem, (*PLAIN_WORDS.split(), *COUNTING_WORDS, *TIME_WORDS)))


def _words(text: str) -> list[str]:
    return _WORD.findall(_CLITIC.sub("", unicodedata.normalize("NFKC", text)))


def stems(text: str) -> set[str]:
    narrow = unicodedata.normalize("NFKC", text)
    return {*map(stem, set(_words(narrow))), *_KATAKANA.findall(narrow), *_HAN_PAIR.findall(narrow)}


def vouched_for(source: str) -> set[str]:
    """Its stems, and the verbs of its compounds: a "rollout" is "rolled out"."""
    return stems(source) | set(map(stem, _COMPOUND.findall(fold(source))))


def telling(text: str) -> set[str]:
    return {word for word in stems(without_addresses(text)) - _plain() if len(word) > 1}


def names(text: str) -> set[str]:
    """A capital at the start of a sentence counts too, unless its word is a plain one."""
    prose = unicodedata.normalize("NFKC", without_addresses(text))
    capitals = {stem(word) for word in _words(prose) if word != word.lower()} - _plain()
    return capitals | set(map(stem, _HANDLE.findall(prose))) | set(_KATAKANA.findall(prose))


def risky(text: str) -> set[str]:
    return stems(text) & stems(RISKY_WORDS)


def invents_verdict(said: str, source: Set[str]) -> bool:
    told = _words(fold(said))
    return any(not each.isdisjoint(told) and source.isdisjoint(map(stem, each)) for each in VERDICTS)


def has_negation(text: str) -> bool:
    return _NEGATION.search(fold(text)) is not None


def turns_around(said: str, source: str) -> bool:
    """Whether it drops the "not" of "do not deploy", or puts one in."""
    said, source = fold(said), fold(source)
    return any(
        not has_negation(other) and not stems(other).isdisjoint(map(stem, _FORBIDDEN.findall(text)))
        for text, other in ((source, said), (said, source))
    )


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def is_supported(sentence: str, source: Set[str]) -> bool:
    """A paraphrase brings a word of its own, or one for every two that it keeps. An invention brings more."""
    said = telling(sentence)
    kept, new = len(said & source), len(said - source)
    return new <= max(kept // 2, bool(stems(sentence) & source))
