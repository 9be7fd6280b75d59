"""A text as clauses, each with the senses that it affirms, denies or merely supposes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from omadigest.core.text import tokens
from omadigest.core.text.languages import Languages, Spoken, find_phrases
from omadigest.core.text.scope import Hit, apply_scopes
from omadigest.core.text.senses import Sense

# These count even inside a longer phrase: "need it by Friday" still has a time, "can you" still has a you.
_SHOW_THROUGH = frozenset(
    {Sense.WHEN, Sense.SOON, Sense.BY, Sense.OBLIGATION, Sense.RECURRING}
    | {Sense.YOU, Sense.BROADCAST, Sense.THING, Sense.WORK, Sense.CHANGE}
    | {Sense.LOOK, Sense.REVIEW, Sense.APPROVAL, Sense.NEED}
)
# These hide nothing: "not yet" still denies.
_CLEAR = frozenset({Sense.NEED, Sense.LOUNGE})
_OPAQUE = frozenset({Sense.NEUTRAL, Sense.COURTESY})


@dataclass(slots=True)
class Clause:
    hits: list[Hit]
    """In order, without what is merely supposed."""
    senses: set[Sense]
    """What it affirms."""
    question: bool
    in_heading: bool


@dataclass(slots=True)
class Passage:
    words: list[str]
    spoken: Spoken
    clauses: list[Clause] = field(default_factory=list)
    senses: set[Sense] = field(default_factory=set)
    denied: set[Sense] = field(default_factory=set)

    def has(self, *senses: Sense) -> bool:
        """Whether it affirms any of them."""
        return not self.senses.isdisjoint(senses)

    def narrow_heading(self, kept: frozenset[Sense]) -> None:
        """Forgets all that the heading says, but for these senses."""
        for clause in self.clauses:
            if clause.in_heading:
                clause.hits = [hit for hit in clause.hits if hit.senses & kept]
                clause.senses &= kept
                clause.question = False
        self.senses = {sense for clause in self.clauses for sense in clause.senses}

    def count(self, sense: Sense) -> int:
        """How many different phrases have the sense."""
        if sense not in self.senses:
            return 0
        hits = (hit for clause in self.clauses for hit in clause.hits if sense in hit.senses)
        return len({tuple(self.words[hit.start : hit.end]) for hit in hits})


def read_passage(text: str, languages: Languages, *, heading: str = "", names: Sequence[str] = ()) -> Passage:
    words, questions = [tokens.EDGE], set[int]()
    if heading:
        _add_words(folded_prose(heading, languages, names), languages, words, questions)
    text_start = len(words)
    _add_words(folded_prose(text, languages, names), languages, words, questions)
    passage = Passage(words, languages.spoken_in(words))
    for hits, edge in _clauses(words, passage.spoken):
        clause = Clause(apply_scopes(hits), set(), edge in questions, edge < text_start)
        for hit in clause.hits:
            (passage.denied if hit.denied else clause.senses).update(hit.senses)
        clause.question |= Sense.QUESTION in clause.senses
        passage.senses |= clause.senses
        passage.clauses.append(clause)
        questions.discard(edge)
    # What is left are questions without one known phrase.
    passage.clauses += [Clause([], set(), True, edge < text_start) for edge in sorted(questions)]
    return passage


def folded_prose(text: str, languages: Languages, names: Sequence[str]) -> str:
    """With placeholders for addresses and for the user's own names."""
    folded = tokens.without_addresses(tokens.fold(text))
    own = tuple(name for name in (tokens.fold(each).strip("@ ") for each in names) if name and name in folded)
    if not own:
        return folded
    return tokens.name_pattern(own, frozenset(filter(languages.knows, own))).sub(f" {tokens.ME} ", folded)


def _add_words(folded: str, languages: Languages, words: list[str], questions: set[int]) -> None:
    """Ends each clause with an edge, and notes the places of the edges that end a question."""
    word_for = languages.word_for
    for token in (*tokens.split(folded), tokens.EDGE):
        if token in tokens.BREAKS or token[0] == " ":
            if words[-1] != tokens.EDGE:
                words.append(tokens.EDGE)
            if token == "?":
                questions.add(len(words) - 1)
        elif token != tokens.NUMBER:  # a written # starts a channel or a ticket
            words.append(word_for(token))


def _clauses(words: list[str], spoken: Spoken) -> Iterator[tuple[list[Hit], int]]:
    """The hits of each clause that has any, with the place of the edge that ends it."""
    hits: list[Hit] = []
    opening = edge = reached = 0
    opaque = False
    for start, end, senses in find_phrases(words, spoken):
        start += words[start] == tokens.EDGE
        end -= words[end - 1] == tokens.EDGE
        if hits and (start > edge or (Sense.CONTRAST in senses and end > reached)):
            yield hits, edge
            hits = []
        while edge < start:
            opening, edge = edge + 1, words.index(tokens.EDGE, edge + 1)
        if Sense.ORDER in senses and start != opening:
            senses -= {Sense.ORDER}
        if end <= reached:
            senses &= frozenset() if opaque else _SHOW_THROUGH
        if not senses:
            continue
        if end > reached and not senses <= _CLEAR:
            reached, opaque = end, not _OPAQUE.isdisjoint(senses)
        if Sense.CONTRAST in senses or (start == opening and Sense.FILLER in senses):
            opening = end
        hits.append(Hit(start, end, senses))
    if hits:
        yield hits, edge
