"""Whether an entry gives its sources' own words other parts to play: who does what to whom, from and to."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import combinations, pairwise, takewhile
from typing import NamedTuple

from omadigest.core import limits
from omadigest.core.llm.grounding import facts, words
from omadigest.core.llm.grounding.vocabulary import (
    COUNTING_WORDS,
    FILLERS,
    FIRST_PERSON,
    ROLE_WORDS,
    TIME_WORDS,
    WEEKDAYS,
)
from omadigest.core.records.item import Item
from omadigest.core.text.tokens import UNSPACED, fold

_KEY = re.compile(r"\b[A-Z][A-Z0-9]{1,9}-\d+|#\d+")
_TOKEN = re.compile(
    rf"{_KEY.pattern}|\d+(?:[.,:]\d+)*(?:\s?[ap]m\b)?|(?i:instead of|rather than|out of)|[^\W\d_{UNSPACED}]+"
    "|[\u30a1-\u30fa\u30fc]+|[\u3041-\u3096]+|[\u3400-\u9fff]|→|->"
)
_DENIAL = re.compile(r"n['’]t\b|(?<=\bcan)not\b", re.IGNORECASE)
_CLITIC = re.compile(r"['’](?:s|re|ve|ll|d|m)\b")
_NEAR = 6
"""Words further apart than this seldom depend on each other."""
_OPPOSITES = ({"to", "from"}, {"before", "after"})


class _Kind(Enum):
    WORD = auto()
    ROLE = auto()
    NAME = auto()
    NUMBER = auto()
    TIME = auto()
    KEY = auto()


_FIGURES = (_Kind.NUMBER, _Kind.TIME, _Kind.KEY)
_EXACT = (_Kind.NAME, *_FIGURES)


class _Term(NamedTuple):
    key: str
    kind: _Kind


_Line = Sequence[_Term]


def rearranges(headline: str, detail: str, items: Sequence[Item]) -> bool:
    texts = [
        (text[: limits.MODEL_TEXT_LENGTH], item.author)
        for item in items
        for text in (item.heading, item.message)
    ]
    names = _names(
        "\n".join(text for text, _ in texts), f"{headline} {detail}", (item.author for item in items)
    )
    source = [line for text, author in texts for line in _sentences(text, names, author)]
    literal = [line for text, _ in texts for line in _sentences(text, names)]
    said = _sentences(f"{headline}\n{detail}", names)
    # Whoever writes is named first in most entries, wherever the message has "me".
    authors = {term for item in items for term in _terms(item.author, names)}
    parts = [[term for term in _terms(part, names) if term not in authors] for part in (headline, detail)]
    headings, messages = ([term for text, _ in texts[at::2] for term in _terms(text, names)] for at in (0, 1))
    return (
        any(_reorders(part, written) for part in parts for written in (headings, messages))
        or _mirrors(said, source)
        or _recasts(said, source)
        or _substitutes(said, literal, set())
        or _substitutes([line[::-1] for line in said], [line[::-1] for line in literal], authors)
    )


def _names(source: str, said: str, authors: Iterable[str]) -> set[str]:
    """Not a word that is also written small, and so only begins a sentence."""
    small = words.stems(" ".join(word for word in f"{source} {said}".split() if word.islower()))
    return (words.names(source) - small) | words.stems(" ".join(authors))


def _sentences(text: str, names: set[str], author: str = "") -> list[_Line]:
    return [_active(_terms(each, names, author)) for each in words.sentences(text)]


def _active(line: _Line) -> _Line:
    """Makes "Cleo replaces Ben" of "Ben is replaced by Cleo"."""
    for at in range(1, len(line)):
        if line[at].key == "by" and line[at - 1].kind is _Kind.WORD:
            agent = list(takewhile(lambda term: term.kind is _Kind.NAME, line[at + 1 :]))
            if agent:
                return [*agent, line[at - 1], *line[: at - 1], *line[at + 1 + len(agent) :]]
    return line


def _terms(text: str, names: set[str], author: str = "") -> list[_Term]:
    terms: list[_Term] = []
    for token in _TOKEN.findall(_CLITIC.sub("", _DENIAL.sub(" not", text))):
        word = fold(token)
        if word in ROLE_WORDS:
            terms.append(_Term(ROLE_WORDS[word], _Kind.ROLE))
        elif _KEY.fullmatch(token):
            terms.append(_Term(word, _Kind.KEY))
        elif word in FIRST_PERSON:
            terms += _terms(author, names)[:1]
        elif word[:1].isdigit() or word in COUNTING_WORDS:
            read = facts.read(token)
            times = [min(clock, key=lambda time: time[:2] < "12") for clock in read.times]
            terms += [_Term(time, _Kind.TIME) for time in times]
            terms += [_Term(number, _Kind.NUMBER) for number in sorted(read.numbers)]
        elif TIME_WORDS.get(word) in (*WEEKDAYS, "today", "tomorrow"):
            terms.append(_Term(TIME_WORDS[word], _Kind.TIME))
        elif token.isupper() and terms and terms[-1].kind is _Kind.NUMBER:
            # A unit goes with its number.
            terms.append(_Term(word, _Kind.NUMBER))
        elif word not in FILLERS:
            key = words.stem(token)
            # CI and PR go wherever the grammar puts them.
            terms.append(_Term(key, _Kind.NAME if key in names and not token.isupper() else _Kind.WORD))
    return terms


def _pairs(lines: Iterable[_Line], reach: int = limits.MODEL_TEXT_LENGTH) -> set[tuple[_Term, _Term]]:
    """Each term with those that follow it."""
    return {
        (term, later)
        for line in lines
        for at, term in enumerate(line)
        for later in line[at + 1 : at + 1 + reach]
        if later != term
    }


def _reorders(said: _Line, written: _Line) -> bool:
    """Two names, two numbers or two times have changed places."""
    first = {term: at for at, term in reversed(list(enumerate(written)))}
    last = {term: at for at, term in enumerate(written)}
    known = [term for term in dict.fromkeys(said) if term.kind in _EXACT and term in first]
    return any(
        term.kind is later.kind and last[later] < first[term] for term, later in combinations(known, 2)
    )


def _mirrors(said: Sequence[_Line], source: Sequence[_Line]) -> bool:
    """Two words have changed sides around a third. A phrase that moves whole does not do that."""
    told = {term for line in said for term in line}
    near = _pairs(source, _NEAR)
    kept = _pairs([term for term in line if term in told] for line in source)
    order = _pairs(said, _NEAR)
    turned = {pair for pair in order - kept if pair[::-1] in near and pair[::-1] not in order}
    ends = [(left, right) for left, right in turned if (left.kind in _FIGURES) == (right.kind in _FIGURES)]
    return any(
        (left, middle) in turned and (middle, right) in turned for left, right in ends for middle in told
    )


def _roles(lines: Iterable[_Line]) -> Iterator[tuple[_Term | None, str, _Term]]:
    """Each word of direction, order or denial, between the words on its two sides."""
    for line in lines:
        for before, role, after in zip((None, *line), line, line[1:], strict=False):
            if role.kind is _Kind.ROLE and after.kind is not _Kind.ROLE:
                yield before, role.key, after


def _recasts(said: Sequence[_Line], source: Sequence[_Line]) -> bool:
    """A word has lost its "to", "from", "before" or "not", or has taken another's."""
    given = {(role, term) for _, role, term in _roles(source)}
    taken = {(role, term) for _, role, term in _roles(said)}
    told, order = {term for line in said for term in line}, _pairs(said, _NEAR)
    # Side by side, two words are a compound: a "fix to the parser" is a "parser fix".
    harmless = _pairs(source, _NEAR) | _pairs(said, 1)
    turned = order - harmless
    denies = words.has_negation(" ".join(term.key for term in told))
    for before, role, term in _roles(source):
        if term not in told or term.key == "you" or (role, term) in taken:
            continue
        new = {other for other, each in taken - given if each == term}
        is_opposed = any({role, other} in _OPPOSITES for other in new)
        has_moved = (role, before) in taken - given
        has_turned = role != "not" and (term, before) in turned and (before, term) not in order
        if is_opposed or has_moved or has_turned or (role == "not" and not denies):
            return True
    known = {term for line in source for term in line}
    is_denied = words.has_negation(" ".join(term.key for term in known))
    return not is_denied and any(role == "not" and term in known for role, term in taken)


def _substitutes(said: Sequence[_Line], source: Sequence[_Line], others: set[_Term]) -> bool:
    """A word stands beside another name, number or time than in the sources: "remove Cleo"."""
    written = {
        (term, after)
        for line in source
        for at, term in enumerate(line)
        for after in takewhile(lambda each: each.kind in _EXACT, line[at + 1 : at + _NEAR])
    }
    followed = {(term, after.kind) for term, after in written}
    known = {term for line in source for term in line} | others
    told = {pair for line in said for pair in pairwise(line)}
    faithful = {term for term, _ in told & written}
    return any(
        (term, after.kind) in followed and after in known and term not in faithful for term, after in told
    )
