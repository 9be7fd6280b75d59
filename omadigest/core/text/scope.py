"""How far a negation or a supposition reaches inside one clause."""

from dataclasses import dataclass

from omadigest.core.text.senses import Sense

BAD = frozenset({Sense.FAILURE, Sense.TROUBLE, Sense.SYMPTOM})
OVER = frozenset({Sense.SUCCESS, Sense.FINISHED, Sense.CLOSED, Sense.READY})

_STATES = BAD | OVER | {Sense.WORKING, Sense.RECOVERED}
_SUPPOSABLE = _STATES | {Sense.WITHDRAWN}
_DENIABLE = _SUPPOSABLE | {
    Sense.ACTION,
    Sense.ASSIGNMENT,
    Sense.ATTENTION,
    Sense.DEADLINE,
    Sense.EXPIRY,
    Sense.MEETING,
    Sense.REVIEW,
    Sense.REVIEW_REQUEST,
}
_NEGATIONS = frozenset({Sense.NEGATION, Sense.NEGATION_AFTER})
_REACH = 2
"""How many words may stand between a negation and what it denies."""
_NEARBY = 10
"""More hits than those few words can have. Looking no further keeps a long clause linear."""


@dataclass(slots=True)
class Hit:
    """A phrase that was found."""

    start: int
    end: int
    senses: frozenset[Sense]
    denied: bool = False
    supposed: bool = False


def apply_scopes(hits: list[Hit]) -> list[Hit]:
    """Marks what is denied, and leaves out what has not happened."""
    unreal: frozenset[Sense] = frozenset()
    for index, hit in enumerate(hits):
        senses = hit.senses
        hit.supposed = not unreal.isdisjoint(senses)
        if Sense.SUPPOSING in senses:
            unreal = _SUPPOSABLE
        elif Sense.REMEDY in senses:
            unreal |= BAD
        if Sense.SUPPOSING_AFTER in senses and (before := _before(hits, index)):
            before.supposed = not _SUPPOSABLE.isdisjoint(before.senses)
        if not _NEGATIONS.isdisjoint(senses):
            _deny(hits, index)
    return [hit for hit in hits if not hit.supposed]


def _deny(hits: list[Hit], index: int) -> None:
    """A word that can deny either way, like German "nicht", looks ahead first."""
    senses = hits[index].senses
    target = _after(hits, index) if Sense.NEGATION in senses else None
    if target is None and Sense.NEGATION_AFTER in senses:
        target = _before(hits, index)
    if target is None:
        return
    target.denied = True
    # "No errors or failures" denies both.
    for hit in hits[index + 1 : index + _NEARBY]:
        if 0 <= hit.start - target.end <= 1 and not BAD.isdisjoint(hit.senses & target.senses):
            hit.denied = True


def _after(hits: list[Hit], index: int) -> Hit | None:
    for hit in hits[index + 1 : index + _NEARBY]:
        if 0 <= hit.start - hits[index].end <= _REACH and not _DENIABLE.isdisjoint(hit.senses):
            return hit
    return None


def _before(hits: list[Hit], index: int) -> Hit | None:
    for hit in reversed(hits[max(0, index - _NEARBY) : index]):
        if hits[index].start - hit.end <= _REACH and not _DENIABLE.isdisjoint(hit.senses):
            return hit
    return None
