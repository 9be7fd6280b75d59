"""The rules that choose an intent. The first that fits wins; the table at the end gives their order."""

from collections.abc import Callable

from omadigest.core.records.vocabulary import AppKind, Intent
from omadigest.core.understand.evidence import Evidence
from omadigest.core.understand.senses import Sense
from omadigest.core.understand.states import State

_OVER = (State.FINISHED, State.RECOVERED)


def intent_of(evidence: Evidence) -> Intent:
    if evidence.message.kind is AppKind.CALENDAR:
        return _calendar_intent(evidence)
    fitting = (intent for intent, fits in _RULES if fits(evidence))
    return next(fitting, evidence.message.expected or Intent.UPDATE)


def _calendar_intent(evidence: Evidence) -> Intent:
    """An event's name says little: "Failure analysis" and "Architecture review" are meetings."""
    has = evidence.has
    if has(Sense.WITHDRAWN) and not has(Sense.SOON, Sense.INVITATION):
        return Intent.UPDATE
    says_due = any(Sense.DEADLINE in each.senses for each in evidence.passage.clauses if not each.in_heading)
    if says_due or (has(Sense.DEADLINE, Sense.EXPIRY) and not has(Sense.INVITATION, Sense.MEETING)):
        return Intent.DEADLINE
    return evidence.message.expected or Intent.MEETING


def _is_receipt(evidence: Evidence) -> bool:
    """An absence note says "until Monday" and "please contact", and wants nothing."""
    return evidence.message.kind is AppKind.MAIL and any(
        clause.in_heading and Sense.RECEIPT in clause.senses for clause in evidence.passage.clauses
    )


def _takes_back(evidence: Evidence) -> bool:
    is_moved = evidence.has(Sense.MEETING) and evidence.has(Sense.MOVED) and evidence.has_time
    return evidence.is_withdrawn and evidence.state is State.UNSAID and not is_moved


def _is_review(evidence: Evidence) -> bool:
    has = evidence.has
    if has(Sense.REVIEW_REQUEST) or evidence.asks_for(Sense.REVIEW):
        return not evidence.is_withdrawn
    # To look at a broken report is to debug it, and to approve an invoice is not to review it.
    is_draft = has(Sense.WORK) and evidence.state is not State.FAILED and not has(Sense.APPROVAL)
    return evidence.asks_for(Sense.LOOK) and (has(Sense.CHANGE) or is_draft)


def _is_assignment(evidence: Evidence) -> bool:
    if evidence.is_withdrawn:
        return False
    if evidence.message.kind is AppKind.PAGING and (evidence.technical or evidence.state is State.FAILED):
        return False  # every incident is assigned to whoever is paged
    if evidence.has(Sense.ASSIGNMENT) or evidence.has_together(Sense.DELEGATED, Sense.YOU):
        return True
    return evidence.has(Sense.DELEGATED) and evidence.names_user


def _is_invitation(evidence: Evidence) -> bool:
    return evidence.has(Sense.INVITATION, Sense.IMMINENT) and not evidence.has(Sense.DEADLINE, Sense.ACTIVITY)


def _is_failure(evidence: Evidence) -> bool:
    if evidence.is_ticket and evidence.by_person and evidence.asks:
        return False  # a reviewer's question about an error
    is_history = evidence.has(Sense.BYGONE) and not evidence.has(Sense.RECURRING)
    return evidence.state is State.FAILED and not is_history


def _gives_a_code(evidence: Evidence) -> bool:
    is_wanted = evidence.has(Sense.ACTION) or (evidence.by_person and (evidence.asks or evidence.names_user))
    return evidence.has(Sense.CODE) and not is_wanted


def _is_shortage(evidence: Evidence) -> bool:
    is_paged = evidence.message.expected is Intent.FAILURE
    return evidence.has(Sense.ATTENTION) and not (evidence.by_person or is_paged)


def _is_deadline(evidence: Evidence) -> bool:
    has = evidence.has
    is_met = evidence.state is State.RECOVERED or (evidence.state is State.FINISHED and not evidence.has_time)
    if is_met or evidence.is_news:
        return False
    if has(Sense.DEADLINE):
        return not _only_talks_of_deadlines(evidence)
    if evidence.social:
        return False
    is_wanted = evidence.asks or has(Sense.OBLIGATION)
    return (has(Sense.EXPIRY) and evidence.has_time) or (is_wanted and evidence.has_time_limit)


def _only_talks_of_deadlines(evidence: Evidence) -> bool:
    in_a_room = evidence.in_chat and evidence.by_person and not evidence.message.direct
    is_concrete = evidence.has_time or evidence.asks or evidence.has(Sense.THING, Sense.WORK, Sense.YOU)
    return in_a_room and not (is_concrete or evidence.message.has_entity)


def _is_meeting(evidence: Evidence) -> bool:
    has = evidence.has
    if has(Sense.BYGONE, Sense.ACTIVITY) or evidence.state in _OVER:
        return False
    if not has(Sense.MEETING):
        return has(Sense.GATHERING) and has(Sense.SOON) and not (evidence.technical or has(Sense.SYSTEM))
    if has(Sense.SOON, Sense.ARRANGING, Sense.MOVED):
        return True
    # In "standup: refunds first, cards next sprint", the time is not the meeting's.
    is_timed = evidence.has_together(Sense.MEETING, Sense.WHEN) if evidence.in_chat else evidence.has_time
    return is_timed and not evidence.asks


def _is_request(evidence: Evidence) -> bool:
    return evidence.has(Sense.ACTION) if evidence.message.expected is Intent.SYSTEM else evidence.asks


def _hints_at_a_need(evidence: Evidence) -> bool:
    """People seldom ask outright: "I still haven't got the contract"."""
    has = evidence.has
    if not has(Sense.NEED) or evidence.social or evidence.state in _OVER or has(Sense.THANKS):
        return False
    is_overdue = has(Sense.RECURRING) and has(Sense.WORK, Sense.CHANGE)
    return (is_overdue or evidence.has_together(Sense.NEED, Sense.YOU)) and evidence.is_personal


def _is_mention(evidence: Evidence) -> bool:
    """A service or a letter greets the user by name, which is no mention."""
    return evidence.names_user and ((evidence.in_chat and evidence.by_person) or "@" in evidence.message.text)


def _is_system(evidence: Evidence) -> bool:
    if evidence.message.expected is Intent.SYSTEM:
        return True
    return evidence.has(Sense.SYSTEM) and not evidence.by_person and evidence.state is not State.RECOVERED


def _is_completion(evidence: Evidence) -> bool:
    """People also finish books, so outside a team's chat it must be about work or about the user."""
    kind = evidence.message.kind
    is_work = kind is AppKind.CHAT or not evidence.by_person or evidence.technical or evidence.has(Sense.WORK)
    return evidence.state in _OVER and (is_work or (kind is AppKind.MAIL and evidence.has(Sense.YOU)))


_RULES: tuple[tuple[Intent, Callable[[Evidence], bool]], ...] = (
    (Intent.UPDATE, _is_receipt),
    (Intent.UPDATE, _takes_back),
    (Intent.REVIEW, _is_review),
    (Intent.ASSIGNMENT, _is_assignment),
    (Intent.MENTION, lambda evidence: evidence.has(Sense.MENTION)),
    (Intent.MEETING, _is_invitation),
    (Intent.FAILURE, _is_failure),
    (Intent.UPDATE, _gives_a_code),
    (Intent.SYSTEM, _is_shortage),
    (Intent.DEADLINE, _is_deadline),
    (Intent.MEETING, _is_meeting),
    (Intent.REQUEST, _is_request),
    (Intent.MENTION, _is_mention),
    (Intent.REQUEST, _hints_at_a_need),
    (Intent.SYSTEM, _is_system),
    (Intent.COMPLETION, _is_completion),
)
