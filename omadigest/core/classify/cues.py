"""The cues that come from a message's wording."""

import re

from omadigest.core.classify.clues import Clues
from omadigest.core.classify.states import Condition
from omadigest.core.records.vocabulary import AppKind, Cue, Intent
from omadigest.core.text import tokens
from omadigest.core.text.senses import Sense

_CALLED = re.compile(r"(?:(?i:hey|hi|hello) )?([^\W\d_]{2,20})(?:[,:] |さん)")
_CLOCK_RANGE = re.compile(r"\d\d?[:.]\d\d ?(?:[ap]m)? ?[-–] ?\d\d?[:.]\d\d ?(?:[ap]m)?", re.IGNORECASE)
_BRIEF_THANKS = 64
_BRIEF_REMINDER = 36
_LACKS = (Sense.NEED, Sense.TROUBLE, Sense.SYMPTOM)
_NO_BUSINESS = (Sense.RECEIPT, Sense.BYGONE, Sense.CODE, Sense.BROADCAST)


def cues_of(clues: Clues, intent: Intent) -> frozenset[Cue]:
    has = clues.has
    others = _is_for_others(clues)
    to_user = clues.message.direct or clues.names_user or (has(Sense.YOU) and not clues.in_chat)
    broadcast = has(Sense.BROADCAST) and not to_user
    shown = {
        Cue.DIRECT: not others and _is_direct(clues),
        Cue.BUSINESS: intent is Intent.UPDATE and _is_business(clues),
        Cue.OTHERS: others,
        Cue.BROADCAST: broadcast,
        Cue.SOCIAL: clues.social or (intent is Intent.UPDATE and _only_thanks(clues)),
        Cue.AUTOMATED: clues.automated,
        Cue.IMMINENT: intent is Intent.MEETING and _is_on_now(clues),
        Cue.REMINDER: intent is Intent.MEETING and _looks_like_a_reminder(clues),
        Cue.RECOVERED: clues.state is Condition.RECOVERED,
        Cue.CLOSED: _is_closed(clues) and intent in (Intent.COMPLETION, Intent.MENTION),
        Cue.APPROVED: intent is Intent.COMPLETION and has(Sense.APPROVED),
        Cue.WITHDRAWN: clues.is_withdrawn and intent in (Intent.UPDATE, Intent.COMPLETION, Intent.MENTION),
        Cue.RECURRING: has(Sense.RECURRING) and clues.state is not Condition.RECOVERED,
        Cue.ATTENTION: has(Sense.ATTENTION) and intent in (Intent.SYSTEM, Intent.FAILURE),
    }
    return frozenset(cue for cue, is_shown in shown.items() if is_shown)


def _is_business(clues: Clues) -> bool:
    if not clues.is_personal or clues.has(*_NO_BUSINESS) or _only_thanks(clues):
        return False
    return _is_shop_talk(clues) if clues.in_chat else _is_a_letter(clues)


def _is_shop_talk(clues: Clues) -> bool:
    """One sign may be chatter. Two seldom are: work and a time, or a lack and "you"."""
    has = clues.has
    is_work = clues.message.has_entity or has(Sense.WORK, Sense.CHANGE)
    is_near = has(Sense.YOU, Sense.WHEN, Sense.SOON)
    if has(*_LACKS):
        return is_work or is_near or has(Sense.THING, Sense.MEETING)
    if has(Sense.SOCIAL):
        return False
    if has(Sense.NEGATION) and (is_work or has(Sense.YOU)):
        return True
    return (is_work and is_near) or clues.has_together(Sense.YOU, Sense.WHEN)


def _is_a_letter(clues: Clues) -> bool:
    """Few people write a mail for nothing, but many a service has a name like theirs."""
    has = clues.has
    if clues.is_reply or clues.names_user:
        return not has(Sense.PITCH, Sense.ACTIVITY, Sense.SOCIAL) or has(Sense.WORK, Sense.NEED)
    subject = [clause for clause in clues.passage.clauses if clause.in_heading]
    if has(Sense.PITCH, Sense.ACTIVITY) or any(Sense.YOU in clause.senses for clause in subject):
        return False
    return has(Sense.WORK, *_LACKS)


def _only_thanks(clues: Clues) -> bool:
    is_brief = len(clues.message.text) <= _BRIEF_THANKS and not clues.message.has_entity
    return clues.by_person and clues.has(Sense.THANKS) and is_brief and not clues.has(Sense.NEED)


def _is_on_now(clues: Clues) -> bool:
    is_reminder = clues.message.kind is AppKind.CALENDAR
    return clues.has(Sense.IMMINENT) or (is_reminder and clues.has(Sense.NOW))


def _looks_like_a_reminder(clues: Clues) -> bool:
    """Firefox names no site, and not every calendar has a profile: an event's name, then only its time."""
    message = clues.message
    if message.kind is not AppKind.SITE or not message.heading or clues.has(Sense.PITCH):
        return False
    if _CLOCK_RANGE.fullmatch(message.text.partition("\n")[0]):
        return True
    is_countdown = len(message.text) <= _BRIEF_REMINDER and clues.has(Sense.SOON)
    return is_countdown and clues.has(Sense.MEETING) and not clues.has(Sense.SHOW)


def _is_closed(clues: Clues) -> bool:
    """Checks that pass, or a file that is ready, do not end the work."""
    return clues.state is Condition.FINISHED and clues.has(Sense.CLOSED, Sense.FINISHED)


def _is_direct(clues: Clues) -> bool:
    """In a room, "you" may be anyone. In a mail or from a service, it is the user."""
    if clues.message.direct or clues.names_user or clues.has(Sense.MENTION):
        return True
    if clues.in_chat and clues.by_person:
        return False
    return clues.has(Sense.YOU, Sense.ASSIGNMENT)


def _is_for_others(clues: Clues) -> bool:
    if clues.message.direct or clues.names_user or clues.has(Sense.MENTION, Sense.ASSIGNMENT):
        return False
    if clues.has(Sense.DELEGATED) and not clues.has(Sense.YOU):
        return True
    if not (clues.in_chat and clues.by_person):
        return False
    return tokens.SOMEONE in clues.passage.words or (clues.asks and _opens_with_a_name(clues))


def _opens_with_a_name(clues: Clues) -> bool:
    called = _CALLED.match(clues.message.text)
    return (
        called is not None and not called[1].islower() and not clues.languages.knows(tokens.fold(called[1]))
    )
