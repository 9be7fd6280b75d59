"""What the fixed patterns alone make of an item. They decide where a machine of the user's speaks."""

import re

from omadigest.core import limits
from omadigest.core.records.assessment import Writer
from omadigest.core.records.item import Item, Stage, ThingKind
from omadigest.core.records.vocabulary import AppKind, Cue, Intent, Source
from omadigest.core.text.tokens import fold

_RANK = {
    Intent.FAILURE: 20,
    Intent.MEETING: 18,
    Intent.DEADLINE: 16,
    Intent.REQUEST: 12,
    Intent.REVIEW: 12,
    Intent.ASSIGNMENT: 10,
    Intent.MENTION: 8,
    Intent.SYSTEM: 6,
    Intent.COMPLETION: 4,
    Intent.UPDATE: 0,
}
_DIRECT_BONUS = 5
_NEW_ERROR = re.compile(r"\b(?:[Nn]ew issue|[Rr]egression|[A-Z]\w+(?:Error|Exception))\b")
# Time that is only blocked in a calendar. Nobody waits there.
_OWN_TIME = re.compile(
    r"\W*(?:focus(?: time| block)?|deep work|lunch(?: break)?|break|out of office|ooo|busy|blocked|"
    r"no meetings|fokuszeit|mittag(?:spause|essen)?|abwesend|temps de concentration|(?:pause )?dejeuner|"
    r"tiempo de concentracion|almuerzo|comida|tempo de foco|almoco|集中時間|昼休み|专注时间|午休)\W*"
)
_ALL_DAY = re.compile(
    r"all[ -]day|ganztagig|toute la journee|todo el dia|(?:o )?dia (?:todo|inteiro)|終日|全天"
)
_NO_ASK = frozenset({Cue.WITHDRAWN, Cue.SOCIAL, Cue.OTHERS})


def rank(item: Item) -> int:
    """Orders items of one need, from 0 to 25."""
    return _RANK[item.intent or Intent.UPDATE] + (_DIRECT_BONUS if Cue.DIRECT in item.cues else 0)


def _is_only_a_note(reminder: Item) -> bool:
    """The calendar source gives all-day events only to a user who asked for them."""
    is_all_day = reminder.origin.source is Source.NOTIFICATION and _ALL_DAY.fullmatch(fold(reminder.message))
    return bool(is_all_day or _OWN_TIME.fullmatch(fold(reminder.heading)))


def asks_something(item: Item) -> bool:
    cues = item.cues
    if not cues.isdisjoint(_NO_ASK):
        return False
    in_a_room = bool(item.conversation and item.place)
    match item.intent:
        case Intent.REQUEST:
            return Cue.DIRECT in cues or not (in_a_room or Cue.BROADCAST in cues)
        case Intent.MEETING:
            return not (Cue.REMINDER in cues and _is_only_a_note(item))
        case Intent.SYSTEM:
            return Cue.ATTENTION in cues
        case Intent.COMPLETION:
            # An approval hands the next step back to the user. A room's feed reports everyone's.
            return Cue.APPROVED in cues and (Cue.DIRECT in cues or (bool(item.entities) and not in_a_room))
        case Intent.UPDATE:
            return Cue.BUSINESS in cues
    return True


def is_failed_payment(item: Item) -> bool:
    return item.thing is not None and item.thing.kind is ThingKind.PAYMENT and item.intent is Intent.FAILURE


def is_good_news(item: Item) -> bool:
    """An incident that is acknowledged or over, or a build that passes, however loudly that is said."""
    is_watched = item.thing is not None and item.thing.kind in (ThingKind.INCIDENT, ThingKind.BUILD)
    asks = item.intent not in (Intent.COMPLETION, Intent.UPDATE)
    return is_watched and not asks and item.stage in (Stage.TAKEN, Stage.ENDED)


def is_beyond_doubt(item: Item) -> bool:
    """Needs that have a fixed form, where a miss by the learned reader would only be a miss."""
    is_tracked = Cue.MONITOR in item.cues and not item.place and item.intent is not Intent.COMPLETION
    if is_tracked and _NEW_ERROR.search(f"{item.heading} {item.message}"[: limits.READ_LENGTH]):
        return True
    if not asks_something(item):
        return False
    if item.facts.writer is Writer.PERSON:
        return item.facts.direct and bool(item.conversation) and item.event_at is not None
    # A program on this machine, or a service that names the change that it is about.
    is_specific = (
        item.authority or Cue.MONITOR in item.cues or any(not key.startswith("url:") for key in item.entities)
    )
    is_own_build = (
        item.thing is not None and item.thing.kind is ThingKind.BUILD and item.origin.kind is AppKind.TRACKER
    )
    return item.intent is Intent.FAILURE and (is_specific or is_own_build)


def is_notable(item: Item) -> bool:
    cues = item.cues
    if cues & {Cue.SOCIAL, Cue.SECRET}:
        return False
    if item.intent is Intent.COMPLETION:
        return bool(item.entities or cues & {Cue.RECOVERED, Cue.DIRECT})
    if item.intent is Intent.UPDATE:
        # Every shop and service writes "your", so in mail that is not enough.
        return bool(item.conversation) and Cue.DIRECT in cues and Cue.AUTOMATED not in cues
    return item.intent is not Intent.SYSTEM
