"""Whether an entry says that things stand otherwise than its sources last did."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from omadigest.core import limits
from omadigest.core.groups.story import Story
from omadigest.core.llm.grounding.vocabulary import ONGOING, WISHES
from omadigest.core.llm.grounding.words import has_negation, stem, stems
from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import Cue, Intent
from omadigest.core.text.languages import Languages
from omadigest.core.text.passage import read_passage
from omadigest.core.text.scope import BAD, Hit
from omadigest.core.text.senses import Sense
from omadigest.core.text.tokens import EDGE

_GOOD = frozenset({Sense.RECOVERED, Sense.SUCCESS})
_OVER = frozenset({Sense.FINISHED, Sense.CLOSED})
_WANTED = frozenset({Sense.ACTION, Sense.REVIEW, Sense.REVIEW_REQUEST, Sense.OBLIGATION})


class _State(Enum):
    BROKEN = auto()
    WELL = auto()
    FINISHED = auto()
    WITHDRAWN = auto()


class _Claim(NamedTuple):
    state: _State
    words: frozenset[str]
    ongoing: bool
    """It is said with "still" or "again"."""


def _state(hit: Hit) -> _State | None:
    if hit.senses & BAD:
        return _State.WELL if hit.denied else _State.BROKEN
    if hit.senses & _GOOD or (hit.denied and Sense.WORKING in hit.senses):
        return _State.BROKEN if hit.denied else _State.WELL
    if hit.denied:
        return _State.WITHDRAWN if hit.senses & _WANTED else None
    if Sense.WITHDRAWN in hit.senses:
        return _State.WITHDRAWN
    return _State.FINISHED if hit.senses & _OVER else None


def _claims(text: str, languages: Languages) -> list[_Claim]:
    passage = read_passage(text, languages)
    claims = []
    for clause in passage.clauses:
        for hit in clause.hits:
            state = _state(hit)
            if state and not (state is _State.FINISHED and _is_wished(passage.words[: hit.start])):
                words = passage.words[hit.start : hit.end]
                ongoing = Sense.RECURRING in clause.senses or not ONGOING.isdisjoint(words)
                claims.append(_Claim(state, frozenset(map(stem, words)), ongoing))
    return claims


def _is_wished(before: Sequence[str]) -> bool:
    """To say "Priya needs the budget approved" is not to say that it is."""
    return not WISHES.isdisjoint(takewhile(lambda word: word != EDGE, reversed(before)))


def _text(item: Item) -> str:
    return f"{item.title}\n{item.body}"[: limits.HEADLINE_LENGTH + limits.MODEL_TEXT_LENGTH]


def _said_by(item: Item, languages: Languages) -> set[_State]:
    states = {claim.state for claim in _claims(_text(item), languages)}
    if item.intent is Intent.FAILURE or item.is_critical or Cue.ATTENTION in item.cues:
        states.add(_State.BROKEN)
    if item.intent is Intent.COMPLETION or Cue.RECOVERED in item.cues:
        states |= {_State.WELL, _State.FINISHED}
    return states | ({_State.WITHDRAWN} if Cue.WITHDRAWN in item.cues else set())


def contradicts(
    headline: str, detail: str, stories: Sequence[Story], languages: Languages, *, failed_before: bool
) -> bool:
    items = [item for story in stories for item in story.items if item.is_trusted]
    first = _claims(headline, languages)
    claims = first + _claims(detail, languages)
    said = {claim.state for claim in claims}
    borne_out = set().union(*(_said_by(item, languages) for item in items))
    if not said <= borne_out | ({_State.BROKEN} if failed_before else set()):
        return True

    asks = [ask for story in stories for ask in story.asks]
    failures = [ask for ask in asks if ask.intent is Intent.FAILURE]
    # That something finished does not close what is still asked for, so it must be said in the sources' word.
    quoted = stems("\n".join(map(_text, items)))
    closing = {_State.FINISHED, _State.WITHDRAWN} | ({_State.WELL} if failures else set())
    if asks and any(claim.state in closing and not claim.words & quoted for claim in claims):
        return True
    if failures:
        # Among several stories, a word of recovery could be pinned on the wrong one.
        return _hides_failure(first, claims, failures, languages) or (
            len(stories) > 1 and _State.WELL in said
        )
    tells_it_is_over = bool(said - {_State.BROKEN}) or has_negation(f"{headline}\n{detail}")
    if not (asks or tells_it_is_over) and any(story.resolved for story in stories):
        return True
    is_mended = any(story.resolved and story.resolved.intent is Intent.FAILURE for story in stories)
    return (is_mended or _State.BROKEN not in borne_out) and _revives_failure(first, claims)


def _hides_failure(
    first: Sequence[_Claim], claims: Sequence[_Claim], failures: Sequence[Item], languages: Languages
) -> bool:
    """The last word, of the headline and of the whole, must be that it is broken."""
    if not claims:
        return any(_claims(_text(item), languages) for item in failures)
    return any(part[-1].state is not _State.BROKEN for part in (first, claims) if part)


def _revives_failure(first: Sequence[_Claim], claims: Sequence[_Claim]) -> bool:
    """A failure that is over may be told only as the past of its recovery."""
    if any(claim.state is _State.BROKEN and claim.ongoing for claim in claims):
        return True
    return any({claim.state for claim in part} == {_State.BROKEN} for part in (first, claims))
