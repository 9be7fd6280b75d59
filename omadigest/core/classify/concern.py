"""What a failure, a finish or a retraction is said of: the wifi, in "office wifi is fixed"."""

from omadigest.core.classify.clues import Clues
from omadigest.core.text import tokens
from omadigest.core.text.passage import Clause
from omadigest.core.text.scope import BAD, OVER, Hit
from omadigest.core.text.senses import Sense

_TELLING = BAD | OVER | {Sense.RECOVERED, Sense.WITHDRAWN}
_NOUNS = frozenset({Sense.THING, Sense.WORK, Sense.SYSTEM, Sense.SOCIAL})
_REACH = 5


def concern_of(clues: Clues) -> tuple[str, ...]:
    """Empty if the message names nothing, as "all clear" and "never mind" do."""
    clauses = sorted(clues.passage.clauses, key=lambda clause: clause.in_heading)
    told = [(clause, hit) for clause in clauses for hit in clause.hits if hit.senses & _TELLING]
    retractions = [(clause, hit) for clause, hit in told if Sense.WITHDRAWN in hit.senses]
    return _nouns_near(*(retractions or told)[0], clues) if told else ()


def _nouns_near(clause: Clause, hit: Hit, clues: Clues) -> tuple[str, ...]:
    """A state follows what it is said of. A retraction may also come before it."""
    words = clues.passage.words
    start, end = hit.start, hit.end
    while start > hit.start - _REACH and words[start - 1] != tokens.EDGE:
        start -= 1
    while Sense.WITHDRAWN in hit.senses and end < hit.end + _REACH and words[end] != tokens.EDGE:
        end += 1
    nouns = {place for each in clause.hits if each.senses & _NOUNS for place in range(each.start, each.end)}
    return tuple(
        word
        for place, word in enumerate(words[start:end], start)
        if word.isalpha()
        and (place in nouns or not clues.languages.knows(word))
        and not any(word in language.common for language in clues.passage.spoken)
    )
