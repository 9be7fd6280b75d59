"""The cues that come from a message's wording."""

import re

from omadigest.core.records.vocabulary import Cue, Intent
from omadigest.core.understand import tokens
from omadigest.core.understand.evidence import Evidence
from omadigest.core.understand.senses import Sense
from omadigest.core.understand.states import State

_CALLED = re.compile(r"(?:(?i:hey|hi|hello) )?([^\W\d_]{2,20})(?:[,:] |さん)")


def cues_of(evidence: Evidence, intent: Intent) -> frozenset[Cue]:
    has = evidence.has
    others = _is_for_others(evidence)
    to_user = evidence.message.direct or evidence.names_user or (has(Sense.YOU) and not evidence.in_chat)
    broadcast = has(Sense.BROADCAST) and not to_user
    shown = {
        Cue.DIRECT: not others and _is_direct(evidence),
        Cue.OTHERS: others,
        Cue.BROADCAST: broadcast,
        Cue.SOCIAL: evidence.social,
        Cue.AUTOMATED: evidence.automated,
        Cue.IMMINENT: intent is Intent.MEETING and has(Sense.IMMINENT),
        Cue.RECOVERED: evidence.state is State.RECOVERED,
        Cue.CLOSED: _is_closed(evidence) and intent in (Intent.COMPLETION, Intent.MENTION),
        Cue.APPROVED: intent is Intent.COMPLETION and has(Sense.APPROVED),
        Cue.WITHDRAWN: evidence.is_withdrawn and intent in (Intent.UPDATE, Intent.COMPLETION, Intent.MENTION),
        Cue.RECURRING: has(Sense.RECURRING) and evidence.state is not State.RECOVERED,
        Cue.ATTENTION: has(Sense.ATTENTION) and intent in (Intent.SYSTEM, Intent.FAILURE),
    }
    return frozenset(cue for cue, is_shown in shown.items() if is_shown)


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
