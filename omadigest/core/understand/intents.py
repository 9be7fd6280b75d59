"""The rules that choose an intent. The first that fits wins."""

from collections.abc import Callable

from omadigest.core.records.vocabulary import AppKind, Intent
from omadigest.core.understand.evidence import Evidence
from omadigest.core.understand.senses import Sense
from omadigest.core.understand.states import State


def intent_of(evidence: Evidence) -> Intent:
    if evidence.message.kind is AppKind.CALENDAR:
        return _calendar_intent(evidence)
    fitting = (intent for intent, fits in _RULES if fits(evidence))
    return next(fitting, evidence.message.expected or Intent.UPDATE)


def _calendar_intent(evidence: Evidence) -> Intent:
    """An event's name says nothing: "Failure analysis" and "Architecture review" are meetings."""
    if evidence.has(Sense.WITHDRAWN):
        return Intent.UPDATE
    is_due = evidence.has(Sense.DEADLINE, Sense.EXPIRY) and not evidence.has(Sense.INVITATION, Sense.MEETING)
    in_text = any(
        Sense.DEADLINE in clause.senses for clause in evidence.passage.clauses if not clause.in_heading
    )
    return Intent.DEADLINE if is_due or in_text else evidence.message.expected or Intent.MEETING


def _is_idle(evidence: Evidence) -> bool:
    """It takes something back, or only gives a code."""
    if evidence.has(Sense.CODE) and not (evidence.by_person and evidence.asks):
        return not evidence.has(Sense.ACTION) and evidence.state is not State.FAILED
    return evidence.is_withdrawn and evidence.state is State.UNSAID and not _is_rearranged(evidence)


def _is_rearranged(evidence: Evidence) -> bool:
    return evidence.has(Sense.MEETING) and evidence.has(Sense.MOVED) and evidence.has_time


def _is_review(evidence: Evidence) -> bool:
    has = evidence.has
    if evidence.is_withdrawn:
        return False
    if has(Sense.REVIEW_REQUEST):
        return True
    if evidence.asks_for(Sense.REVIEW):
        return True
    is_work = has(Sense.CHANGE) or (has(Sense.WORK) and evidence.state is not State.FAILED)
    return evidence.asks_for(Sense.LOOK) and is_work and (has(Sense.CHANGE) or not has(Sense.APPROVAL))


def _is_assignment(evidence: Evidence) -> bool:
    has = evidence.has
    given = has(Sense.ASSIGNMENT) or (
        has(Sense.DELEGATED) and (evidence.names_user or evidence.has_together(Sense.DELEGATED, Sense.YOU))
    )
    return (
        given
        and not evidence.is_withdrawn
        and not (evidence.message.kind is AppKind.PAGING and _is_failure(evidence))
    )


def _is_invitation(evidence: Evidence) -> bool:
    return evidence.has(Sense.INVITATION, Sense.IMMINENT) and not evidence.has(Sense.DEADLINE, Sense.ACTIVITY)


def _is_failure(evidence: Evidence) -> bool:
    if evidence.is_ticket and evidence.by_person and evidence.asks:
        return False  # a reviewer's question about an error
    return evidence.state is State.FAILED and (
        evidence.has(Sense.RECURRING) or not evidence.has(Sense.BYGONE)
    )


def _is_shortage(evidence: Evidence) -> bool:
    return (
        evidence.has(Sense.ATTENTION)
        and not evidence.by_person
        and evidence.message.expected is not Intent.FAILURE
    )


def _is_deadline(evidence: Evidence) -> bool:
    has = evidence.has
    if (
        evidence.is_news
        or evidence.state is State.RECOVERED
        or (evidence.state is State.FINISHED and not evidence.has_time)
    ):
        return False
    if has(Sense.DEADLINE):
        # People also just talk about deadlines.
        is_talk = evidence.in_chat and evidence.by_person and not evidence.message.direct
        return (
            not is_talk
            or evidence.has_time
            or evidence.asks
            or evidence.technical
            or has(Sense.WORK, Sense.YOU)
        )
    if has(Sense.EXPIRY) and evidence.has_time:
        return not evidence.social
    return evidence.has_time_limit and (evidence.asks or has(Sense.OBLIGATION)) and not evidence.social


def _is_meeting(evidence: Evidence) -> bool:
    has = evidence.has
    if has(Sense.BYGONE, Sense.ACTIVITY) or evidence.state in (State.FINISHED, State.RECOVERED):
        return False
    if has(Sense.MEETING):
        return has(Sense.SOON, Sense.ARRANGING, Sense.MOVED) or _has_time_beside(evidence)
    return has(Sense.GATHERING) and has(Sense.SOON) and not evidence.technical and not has(Sense.SYSTEM)


def _has_time_beside(evidence: Evidence) -> bool:
    """In chat, "standup: refunds first, cards next sprint" has a meeting and a time, but no meeting's time."""
    if evidence.asks:
        return False
    if not evidence.in_chat:
        return evidence.has_time
    return evidence.has_together(Sense.MEETING, Sense.WHEN)


def _is_request(evidence: Evidence) -> bool:
    if evidence.message.expected is Intent.SYSTEM:
        return evidence.has(Sense.ACTION)
    return evidence.asks


def _is_system(evidence: Evidence) -> bool:
    if evidence.message.expected is Intent.SYSTEM:
        return True
    return evidence.has(Sense.SYSTEM) and not evidence.by_person and evidence.state is not State.RECOVERED


def _is_completion(evidence: Evidence) -> bool:
    """People finish books and land at airports, so outside a team's chat it must be about work."""
    if evidence.state not in (State.FINISHED, State.RECOVERED):
        return False
    if not evidence.by_person or evidence.technical or evidence.has(Sense.WORK):
        return True
    if evidence.message.kind is AppKind.MAIL:
        return evidence.has(Sense.YOU)
    return evidence.message.kind is AppKind.CHAT


def _is_mention(evidence: Evidence) -> bool:
    """A service or a letter greets the user by name, and a path holds it. Neither is a mention."""
    return evidence.names_user and ((evidence.in_chat and evidence.by_person) or "@" in evidence.message.text)


_RULES: tuple[tuple[Intent, Callable[[Evidence], bool]], ...] = (
    (Intent.UPDATE, _is_idle),
    (Intent.REVIEW, _is_review),
    (Intent.ASSIGNMENT, _is_assignment),
    (Intent.MENTION, lambda evidence: evidence.has(Sense.MENTION)),
    (Intent.MEETING, _is_invitation),
    (Intent.FAILURE, _is_failure),
    (Intent.SYSTEM, _is_shortage),
    (Intent.DEADLINE, _is_deadline),
    (Intent.MEETING, _is_meeting),
    (Intent.REQUEST, _is_request),
    (Intent.MENTION, _is_mention),
    (Intent.SYSTEM, _is_system),
    (Intent.COMPLETION, _is_completion),
)
