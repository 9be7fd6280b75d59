"""How much one item matters to the user."""

from omadigest.core.records.assessment import CRITICAL, IDLE, NEEDS_YOU, NOTABLE
from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import Cue, Intent

_RANK = {
    Intent.FAILURE: 30,
    Intent.MEETING: 27,
    Intent.DEADLINE: 24,
    Intent.REQUEST: 18,
    Intent.REVIEW: 18,
    Intent.ASSIGNMENT: 15,
    Intent.MENTION: 12,
    Intent.SYSTEM: 9,
    Intent.COMPLETION: 6,
    Intent.UPDATE: 0,
}
_DIRECT_BONUS = 5
_NO_ASK = frozenset({Cue.WITHDRAWN, Cue.SOCIAL, Cue.OTHERS})


def score(item: Item) -> int:
    if item.intent is None or not item.is_trusted:
        return IDLE
    rank = _RANK[item.intent] + (_DIRECT_BONUS if Cue.DIRECT in item.cues else 0)
    if item.is_critical and item.intent is not Intent.COMPLETION:
        return CRITICAL + rank
    if _asks_something(item):
        return NEEDS_YOU + rank
    return NOTABLE + rank if _is_notable(item) else IDLE


def _asks_something(item: Item) -> bool:
    cues = item.cues
    if not cues.isdisjoint(_NO_ASK):
        return False
    in_a_room = bool(item.conversation and item.place)
    match item.intent:
        case Intent.REQUEST:
            return Cue.DIRECT in cues or not (in_a_room or Cue.BROADCAST in cues)
        case Intent.SYSTEM:
            return Cue.ATTENTION in cues
        case Intent.COMPLETION:
            # An approval hands the next step back to the user. A room's feed reports everyone's.
            return Cue.APPROVED in cues and (Cue.DIRECT in cues or (bool(item.entities) and not in_a_room))
        case Intent.UPDATE:
            return Cue.BUSINESS in cues
    return True


def _is_notable(item: Item) -> bool:
    cues = item.cues
    if cues & {Cue.SOCIAL, Cue.SECRET}:
        return False
    if item.intent is Intent.COMPLETION:
        return bool(item.entities or cues & {Cue.RECOVERED, Cue.DIRECT})
    if item.intent is Intent.UPDATE:
        # Every shop and service writes "your", so in mail that is not enough.
        return bool(item.conversation) and Cue.DIRECT in cues and Cue.AUTOMATED not in cues
    return item.intent is not Intent.SYSTEM
