"""The cues that come from a message's wording."""

import re

from omadigest.core.records.vocabulary import AppKind, Cue, Intent
from omadigest.core.understand import tokens
from omadigest.core.understand.evidence import Evidence
from omadigest.core.understand.senses import Sense
from omadigest.core.understand.states import State

_CALLED = re.compile(r"(?:(?i:hey|hi|hello) )?([^\W\d_]{2,20})(?:[,:] |さん)")
_CLOCK_RANGE = re.compile(r"\d\d?[:.]\d\d ?(?:[ap]m)? ?[-–] ?\d\d?[:.]\d\d ?(?:[ap]m)?", re.IGNORECASE)
_BRIEF_THANKS = 64
_BRIEF_REMINDER = 36
_LACKS = (Sense.NEED, Sense.TROUBLE, Sense.SYMPTOM)
_NO_BUSINESS = (Sense.RECEIPT, Sense.BYGONE, Sense.CODE, Sense.BROADCAST)


def cues_of(evidence: Evidence, intent: Intent) -> frozenset[Cue]:
    has = evidence.has
    others = _is_for_others(evidence)
    to_user = evidence.message.direct or evidence.names_user or (has(Sense.YOU) and not evidence.in_chat)
    broadcast = has(Sense.BROADCAST) and not to_user
    shown = {
        Cue.DIRECT: not others and _is_direct(evidence),
        Cue.BUSINESS: intent is Intent.UPDATE and _is_business(evidence),
        Cue.OTHERS: others,
        Cue.BROADCAST: broadcast,
        Cue.SOCIAL: evidence.social or (intent is Intent.UPDATE and _only_thanks(evidence)),
        Cue.AUTOMATED: evidence.automated,
        Cue.IMMINENT: intent is Intent.MEETING and _is_on_now(evidence),
        Cue.REMINDER: intent is Intent.MEETING and _looks_like_a_reminder(evidence),
        Cue.RECOVERED: evidence.state is State.RECOVERED,
        Cue.CLOSED: _is_closed(evidence) and intent in (Intent.COMPLETION, Intent.MENTION),
        Cue.APPROVED: intent is Intent.COMPLETION and has(Sense.APPROVED),
        Cue.WITHDRAWN: evidence.is_withdrawn and intent in (Intent.UPDATE, Intent.COMPLETION, Intent.MENTION),
        Cue.RECURRING: has(Sense.RECURRING) and evidence.state is not State.RECOVERED,
        Cue.ATTENTION: has(Sense.ATTENTION) and intent in (Intent.SYSTEM, Intent.FAILURE),
    }
    return frozenset(cue for cue, is_shown in shown.items() if is_shown)


def _is_business(evidence: Evidence) -> bool:
    if not evidence.is_personal or evidence.has(*_NO_BUSINESS) or _only_thanks(evidence):
        return False
    return _is_shop_talk(evidence) if evidence.in_chat else _is_a_letter(evidence)


def _is_shop_talk(evidence: Evidence) -> bool:
    """One sign may be chatter. Two seldom are: work and a time, or a lack and "you"."""
    has = evidence.has
    is_work = evidence.message.has_entity or has(Sense.WORK, Sense.CHANGE)
    is_near = has(Sense.YOU, Sense.WHEN, Sense.SOON)
    if has(*_LACKS):
        return is_work or is_near or has(Sense.THING, Sense.MEETING)
    if has(Sense.SOCIAL):
        return False
    if has(Sense.NEGATION) and (is_work or has(Sense.YOU)):
        return True
    return (is_work and is_near) or evidence.has_together(Sense.YOU, Sense.WHEN)


def _is_a_letter(evidence: Evidence) -> bool:
    """Few people write a mail for nothing, but many a service has a name like theirs."""
    has = evidence.has
    if evidence.is_reply or evidence.names_user:
        return not has(Sense.PITCH, Sense.ACTIVITY, Sense.SOCIAL) or has(Sense.WORK, Sense.NEED)
    subject = [clause for clause in evidence.passage.clauses if clause.in_heading]
    if has(Sense.PITCH, Sense.ACTIVITY) or any(Sense.YOU in clause.senses for clause in subject):
        return False
    return has(Sense.WORK, *_LACKS)


def _only_thanks(evidence: Evidence) -> bool:
    is_brief = len(evidence.message.text) <= _BRIEF_THANKS and not evidence.message.has_entity
    return evidence.by_person and evidence.has(Sense.THANKS) and is_brief and not evidence.has(Sense.NEED)


def _is_on_now(evidence: Evidence) -> bool:
    is_reminder = evidence.message.kind is AppKind.CALENDAR
    return evidence.has(Sense.IMMINENT) or (is_reminder and evidence.has(Sense.NOW))


def _looks_like_a_reminder(evidence: Evidence) -> bool:
    """Firefox names no site, and not every calendar has a profile: an event's name, then only its time."""
    message = evidence.message
    if message.kind is not AppKind.SITE or not message.heading or evidence.has(Sense.PITCH):
        return False
    if _CLOCK_RANGE.fullmatch(message.text.partition("\n")[0]):
        return True
    is_countdown = len(message.text) <= _BRIEF_REMINDER and evidence.has(Sense.SOON)
    return is_countdown and evidence.has(Sense.MEETING) and not evidence.has(Sense.SHOW)


def _is_closed(evidence: Evidence) -> bool:
    """Checks that pass, or a file that is ready, do not end the work."""
    return evidence.state is State.FINISHED and evidence.has(Sense.CLOSED, Sense.FINISHED)


def _is_direct(evidence: Evidence) -> bool:
    """In a room, "you" may be anyone. In a mail or from a service, it is the user."""
    if evidence.message.direct or evidence.names_user or evidence.has(Sense.MENTION):
        return True
    if evidence.in_chat and evidence.by_person:
        return False
    return evidence.has(Sense.YOU, Sense.ASSIGNMENT)


def _is_for_others(evidence: Evidence) -> bool:
    if evidence.message.direct or evidence.names_user or evidence.has(Sense.MENTION, Sense.ASSIGNMENT):
        return False
    if evidence.has(Sense.DELEGATED) and not evidence.has(Sense.YOU):
        return True
    if not (evidence.in_chat and evidence.by_person):
        return False
    return tokens.SOMEONE in evidence.passage.words or (evidence.asks and _opens_with_a_name(evidence))


def _opens_with_a_name(evidence: Evidence) -> bool:
    called = _CALLED.match(evidence.message.text)
    return (
        called is not None
        and not called[1].islower()
        and not evidence.languages.knows(tokens.fold(called[1]))
    )
