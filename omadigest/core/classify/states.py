"""How things stand at the end of a message: broken, mended or finished."""

from collections.abc import Iterable
from enum import Enum, auto

from omadigest.core.text.passage import Clause
from omadigest.core.text.scope import OVER, Hit
from omadigest.core.text.senses import Sense

_WRONG = frozenset({Sense.FAILURE, Sense.TROUBLE})


class Condition(Enum):
    UNSAID = auto()
    FAILED = auto()
    RECOVERED = auto()
    FINISHED = auto()


def state_of(clauses: Iterable[Clause], *, machine: bool, technical: bool) -> Condition:
    """A failure outweighs a finish ("3 failed, 40 passed"), and a recovery outweighs both.

    A recovery often names what was wrong ("Resolved: API is down"), so only "but" or "again" undoes it.
    """
    state = Condition.UNSAID
    for clause in clauses:
        said = Condition.UNSAID if clause.question else _clause_state(clause, machine, technical)
        if said is Condition.RECOVERED or state is Condition.UNSAID:
            state = said
        elif said is Condition.FAILED:
            relapse = not clause.senses.isdisjoint((Sense.CONTRAST, Sense.RECURRING))
            state = said if relapse or state is not Condition.RECOVERED else state
        elif said is Condition.FINISHED and state is Condition.FAILED and Sense.CONTRAST in clause.senses:
            state = Condition.RECOVERED
    return state


def _clause_state(clause: Clause, machine: bool, technical: bool) -> Condition:
    state = Condition.UNSAID
    for hit in clause.hits:
        if _is_recovery(hit, clause):
            return Condition.RECOVERED
        # In "the crash fix is merged", the failure is only a name.
        may_finish = state is Condition.UNSAID or Sense.CLOSED in hit.senses
        if _is_failure(hit, clause, machine, technical):
            state = Condition.FAILED
        elif may_finish and _is_finish(hit, clause, machine, technical):
            state = Condition.FINISHED
    return state


def _is_recovery(hit: Hit, clause: Clause) -> bool:
    if hit.denied:
        return Sense.NO_LONGER in clause.senses and not _WRONG.isdisjoint(hit.senses)
    return Sense.RECOVERED in hit.senses


def _is_failure(hit: Hit, clause: Clause, machine: bool, technical: bool) -> bool:
    """The vaguer the word, the closer something technical must stand."""
    beside_a_thing = Sense.THING in clause.senses or (machine and technical)
    if hit.denied:
        if Sense.SUCCESS in hit.senses or Sense.RECOVERED in hit.senses:
            return machine or technical
        if Sense.WORKING in hit.senses:
            return machine or beside_a_thing
        return machine and Sense.READY in hit.senses
    if Sense.TROUBLE in hit.senses:
        return machine or technical or Sense.RECURRING in clause.senses
    return Sense.FAILURE in hit.senses or (Sense.SYMPTOM in hit.senses and beside_a_thing)


def _is_finish(hit: Hit, clause: Clause, machine: bool, technical: bool) -> bool:
    if hit.denied:
        return not _WRONG.isdisjoint(hit.senses) and (machine or technical)
    if Sense.READY in hit.senses:
        return machine or not clause.senses.isdisjoint((Sense.THING, Sense.WORK))
    return not OVER.isdisjoint(hit.senses)
