"""Whether two tellings are of one thing. To take a neighbour for it is worse than to miss it."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum

from omadigest.core import limits
from omadigest.core.classify.thing_words import AMISS, MENDED
from omadigest.core.records.item import Stage, Thing, ThingKind

# A host, a path or a branch, rather than a word.
_IDENTIFIER = re.compile(r"[a-z]\d|\w[./_=-]\w")
SAME_START = 2 * limits.MINUTE
_SAME_DAY = 10 * limits.HOUR


class Likeness(IntEnum):
    NONE = 0
    REWORDED = 1
    PART = 2
    TITLE = 3
    NUMBER = 4


def match(later: Thing, earlier: Thing) -> Likeness:
    if later.kind is not earlier.kind or are_numbered_apart(later, earlier):
        return Likeness.NONE
    return _MATCHERS[later.kind](later, earlier)


def are_numbered_apart(first: Thing, second: Thing) -> bool:
    """Each monitor counts by itself, so two of them may give one incident two numbers."""
    if first.kind is ThingKind.BUILD:
        return first.number != second.number
    if first.kind is ThingKind.INCIDENT and not _is_one_service(first, second):
        return False
    return bool(first.number and second.number) and first.number != second.number


def are_apart(later: Thing, earlier: Thing) -> bool:
    """Whether they are surely two, which is more than not being found the same."""
    if later.kind is not earlier.kind or match(later, earlier):
        return False
    own, others = later.name + later.more, earlier.name + earlier.more
    if are_numbered_apart(later, earlier) or set(own).isdisjoint(others) or _clash(own, others):
        return True
    # One monitor repeats its titles, but two of them have their own words for one outage.
    is_worded_freely = later.kind is ThingKind.BUILD or (
        later.kind is ThingKind.INCIDENT and not _is_one_service(later, earlier)
    )
    return not is_worded_freely or _differ_in_a_word(later.name, earlier.name)


def _is_one_service(first: Thing, second: Thing) -> bool:
    return first.service.partition(" ")[0] == second.service.partition(" ")[0]


def _identifiers(words: Iterable[str]) -> set[str]:
    return set(filter(_IDENTIFIER.search, words))


def _clash(first: Iterable[str], second: Iterable[str]) -> bool:
    """Each names a host or a branch that the other does not."""
    own, others = _identifiers(first), _identifiers(second)
    return bool(own - others and others - own)


def _differ_in_a_word(first: Sequence[str], second: Sequence[str]) -> bool:
    return len(set(first) - set(second)) == len(set(second) - set(first)) == 1


def _incident(later: Thing, earlier: Thing) -> Likeness:
    own, others = set(later.name), set(earlier.name)
    is_one_service = _is_one_service(later, earlier)
    if later.number and later.number == earlier.number and (is_one_service or own & others):
        return Likeness.NUMBER
    if not (own and others) or _clash(later.name + later.more, earlier.name + earlier.more):
        return Likeness.NONE
    if own == others:
        # A lone word may be only the service's name, under which it has many alerts.
        is_another = (
            len(own) == 1 and later.more and earlier.more and set(later.more).isdisjoint(earlier.more)
        )
        return Likeness.NONE if is_another and later.stage is Stage.RAISED else Likeness.TITLE
    if later.stage is Stage.RAISED:
        # A pager passes a monitor's title on, with words of its own.
        is_relayed = not is_one_service and len(own & others) > 1 and (own < others or others < own)
        return Likeness.PART if is_relayed else Likeness.NONE
    if own < others or (others < own and not is_one_service and len(others) > 1):
        return Likeness.PART
    return Likeness.REWORDED if _is_reworded(later, earlier) else Likeness.NONE


def _is_reworded(ending: Thing, raised: Thing) -> bool:
    """ "Queue drained" for "queue stuck". One that still says "stuck" repeats some other alert's title."""
    amiss = set(filter(AMISS.search, raised.name))
    if not amiss.isdisjoint(ending.name) or not (amiss or any(map(MENDED.search, ending.name))):
        return False
    return ending.name[0] in raised.name and raised.name[0] in ending.name


def _build(later: Thing, earlier: Thing) -> Likeness:
    own, others = set(later.name), set(earlier.name)
    if not _is_one_service(later, earlier) and not _identifiers(own & others):
        return Likeness.NONE
    return Likeness.TITLE if own == others else Likeness.NONE


def _change(later: Thing, earlier: Thing) -> Likeness:
    return Likeness.NONE if later.name and earlier.name and later.name != earlier.name else Likeness.NUMBER


def _payment(later: Thing, earlier: Thing) -> Likeness:
    """By its payee, unless each gives an invoice, an amount or a purpose that the other does not."""
    for own, others in ((later.more, earlier.more), (later.name, earlier.name)):
        if set(own) - set(others) and set(others) - set(own):
            return Likeness.NONE
    return Likeness.TITLE if later.service == earlier.service else Likeness.NONE


def _meeting(later: Thing, earlier: Thing) -> Likeness:
    # A bot's sentence has the event's name somewhere in it.
    is_named = (
        later.name == earlier.name
        if later.name and earlier.name
        else bool(name := later.name or earlier.name) and set(name) <= {*later.more, *earlier.more}
    )
    if not is_named:
        return Likeness.NONE
    if later.starts is None or earlier.starts is None:
        return Likeness.PART if later.stage in (Stage.ENDED, Stage.MOVED) else Likeness.NONE
    apart = abs(later.starts - earlier.starts)
    if apart <= SAME_START:
        return Likeness.TITLE
    # News of tomorrow's standup leaves today's alone.
    is_moved = later.stage is Stage.MOVED or (later.stage is Stage.UPDATED and apart < _SAME_DAY)
    return Likeness.PART if is_moved else Likeness.NONE


_MATCHERS = {
    ThingKind.INCIDENT: _incident,
    ThingKind.BUILD: _build,
    ThingKind.CHANGE: _change,
    ThingKind.PAYMENT: _payment,
    ThingKind.MEETING: _meeting,
}
