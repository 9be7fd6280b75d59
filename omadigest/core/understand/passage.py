"""A text as clauses, each with the senses that it affirms, denies or merely supposes."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from omadigest.core.understand import tokens
from omadigest.core.understand.languages import Languages, Spoken
from omadigest.core.understand.senses import Sense

_STATES = frozenset(
    {
        Sense.FAILURE,
        Sense.TROUBLE,
        Sense.SYMPTOM,
        Sense.WORKING,
        Sense.SUCCESS,
        Sense.FINISHED,
        Sense.READY,
        Sense.RECOVERED,
    }
)
_DENIABLE = _STATES | {
    Sense.ACTION,
    Sense.ASSIGNMENT,
    Sense.ATTENTION,
    Sense.DEADLINE,
    Sense.EXPIRY,
    Sense.MEETING,
    Sense.OBLIGATION,
    Sense.REVIEW,
    Sense.REVIEW_REQUEST,
    Sense.WITHDRAWN,
}
_NEGATIONS = frozenset({Sense.NEGATION, Sense.NEGATION_AFTER})

# How many words may stand between a negation and what it denies.
_REACH_AHEAD = 2
_REACH_BACK = 2


@dataclass(slots=True)
class Hit:
    start: int
    end: int
    senses: frozenset[Sense]
    denied: bool = False
    supposed: bool = False


@dataclass(slots=True)
class Clause:
    hits: list[Hit] = field(default_factory=list)
    """In order, without what is merely supposed."""
    senses: set[Sense] = field(default_factory=set)
    """What it affirms."""
    question: bool = False
    """Its sentence ends in a question mark."""


@dataclass(slots=True)
class Passage:
    words: list[str]
    spoken: Spoken
    clauses: list[Clause]
    senses: set[Sense]
    denied: set[Sense]

    def has(self, *senses: Sense) -> bool:
        """Whether it affirms any of them."""
        return not self.senses.isdisjoint(senses)

    def count(self, sense: Sense) -> int:
        """How many different phrases have the sense."""
        hits = (hit for clause in self.clauses for hit in clause.hits if sense in hit.senses)
        return len({tuple(self.words[hit.start : hit.end]) for hit in hits})


def read_passage(text: str, languages: Languages, names: Sequence[str] = ()) -> Passage:
    words, questions = _words(text, languages, names)
    spoken = languages.spoken_in(words)
    passage = Passage(words, spoken, [], set(), set())
    hits: list[Hit] = []
    opening, edge = 1, 0
    for start, end, senses in languages.find(words, spoken):
        first = start + (words[start] == tokens.EDGE and end > start + 1)
        if first > edge or Sense.CONTRAST in senses:
            _close(passage, hits, edge in questions)
            hits = []
            while edge < first:
                opening, edge = edge + 1, words.index(tokens.EDGE, edge + 1)
        if Sense.ORDER in senses and first != opening:
            senses -= {Sense.ORDER}
        if Sense.CONTRAST in senses or (first == opening and Sense.FILLER in senses):
            opening = end
        hits.append(Hit(first, end - (words[end - 1] == tokens.EDGE), senses))
    _close(passage, hits, edge in questions)
    return passage


def _words(text: str, languages: Languages, names: Sequence[str]) -> tuple[list[str], set[int]]:
    """The words with an edge around each clause, and the places of the edges that end a question."""
    folded = tokens.without_addresses(tokens.fold(text))
    if own := tuple(name for name in (tokens.fold(each).strip("@ ") for each in names) if name):
        ordinary = frozenset(filter(languages.knows, own))
        folded = tokens.name_pattern(own, ordinary).sub(f" {tokens.ME} ", folded)
    words, questions = [tokens.EDGE], set()
    for token in tokens.split(folded):
        if tokens.is_break(token) or token == tokens.EDGE:
            if words[-1] != tokens.EDGE:
                words.append(tokens.EDGE)
            if token == "?":
                questions.add(len(words) - 1)
        elif token != tokens.NUMBER:  # a written # starts a channel or a ticket
            words.append(token if languages.knows(token) else languages.word_for(token))
    if words[-1] != tokens.EDGE:
        words.append(tokens.EDGE)
    return words, questions


def _close(passage: Passage, hits: list[Hit], question: bool) -> None:
    if not hits:
        return
    supposing = False
    for index, hit in enumerate(hits):
        hit.supposed = supposing and not _STATES.isdisjoint(hit.senses)
        supposing = supposing or Sense.SUPPOSING in hit.senses
        if Sense.SUPPOSING_AFTER in hit.senses and (before := _before(hits, index)):
            before.supposed = True
        if not _NEGATIONS.isdisjoint(hit.senses):
            _deny(hits, index)
    clause = Clause([hit for hit in hits if not hit.supposed])
    for hit in clause.hits:
        (passage.denied if hit.denied else clause.senses).update(hit.senses)
    clause.question = question or Sense.QUESTION in clause.senses
    passage.senses |= clause.senses
    passage.clauses.append(clause)


def _deny(hits: list[Hit], index: int) -> None:
    """A word that can deny either way, like German "nicht", looks ahead first."""
    senses = hits[index].senses
    target = _after(hits, index) if Sense.NEGATION in senses else None
    if target is None and Sense.NEGATION_AFTER in senses:
        target = _before(hits, index)
    if target is not None:
        target.denied = True


def _after(hits: list[Hit], index: int) -> Hit | None:
    for hit in hits[index + 1 : index + 2 + _REACH_AHEAD]:
        if hit.start - hits[index].end <= _REACH_AHEAD and not _DENIABLE.isdisjoint(hit.senses):
            return hit
    return None


def _before(hits: list[Hit], index: int) -> Hit | None:
    for hit in reversed(hits[max(0, index - 1 - _REACH_BACK) : index]):
        if hits[index].start - hit.end <= _REACH_BACK and not _DENIABLE.isdisjoint(hit.senses):
            return hit
    return None
