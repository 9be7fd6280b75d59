"""The rules that choose an intent. The first that fits wins; the table at the end gives their order."""

from collections.abc import Callable

from omadigest.core.classify.clues import Clues
from omadigest.core.classify.states import Condition
from omadigest.core.records.vocabulary import AppKind, Intent
from omadigest.core.text.senses import Sense

_OVER = (Condition.FINISHED, Condition.RECOVERED)


def intent_of(clues: Clues) -> Intent:
    if clues.message.kind is AppKind.CALENDAR:
        return _calendar_intent(clues)
    fitting = (intent for intent, fits in _RULES if fits(clues))
    return next(fitting, clues.message.expected or Intent.UPDATE)


def _calendar_intent(clues: Clues) -> Intent:
    """An event's name says little: "Failure analysis" and "Architecture review" are meetings."""
    has = clues.has
    if has(Sense.WITHDRAWN) and not has(Sense.SOON, Sense.INVITATION):
        return Intent.UPDATE
    says_due = any(Sense.DEADLINE in each.senses for each in clues.passage.clauses if not each.in_heading)
    if says_due or (has(Sense.DEADLINE, Sense.EXPIRY) and not has(Sense.INVITATION, Sense.MEETING)):
        return Intent.DEADLINE
    return clues.message.expected or Intent.MEETING


def _is_receipt(clues: Clues) -> bool:
    """An absence note says "until Monday" and "please contact", and wants nothing."""
    return clues.message.kind is AppKind.MAIL and any(
        clause.in_heading and Sense.RECEIPT in clause.senses for clause in clues.passage.clauses
    )


def _takes_back(clues: Clues) -> bool:
    is_moved = clues.has(Sense.MEETING) and clues.has(Sense.MOVED) and clues.has_time
    return clues.is_withdrawn and clues.state is Condition.UNSAID and not is_moved


def _is_review(clues: Clues) -> bool:
    has = clues.has
    if has(Sense.REVIEW_REQUEST) or clues.asks_for(Sense.REVIEW):
        return not clues.is_withdrawn
    # To look at a broken report is to debug it, and to approve an invoice is not to review it.
    is_draft = has(Sense.WORK) and clues.state is not Condition.FAILED and not has(Sense.APPROVAL)
    return clues.asks_for(Sense.LOOK) and (has(Sense.CHANGE) or is_draft)


def _is_assignment(clues: Clues) -> bool:
    if clues.is_withdrawn:
        return False
    if clues.message.kind is AppKind.PAGING and (clues.technical or clues.state is Condition.FAILED):
        return False  # every incident is assigned to whoever is paged
    if clues.has(Sense.ASSIGNMENT) or clues.has_together(Sense.DELEGATED, Sense.YOU):
        return True
    return clues.has(Sense.DELEGATED) and clues.names_user


def _is_invitation(clues: Clues) -> bool:
    return clues.has(Sense.INVITATION, Sense.IMMINENT) and not clues.has(Sense.DEADLINE, Sense.ACTIVITY)


def _is_failure(clues: Clues) -> bool:
    if clues.is_ticket and clues.by_person and clues.asks:
        return False  # a reviewer's question about an error
    is_history = clues.has(Sense.BYGONE) and not clues.has(Sense.RECURRING)
    return clues.state is Condition.FAILED and not is_history


def _gives_a_code(clues: Clues) -> bool:
    is_wanted = clues.has(Sense.ACTION) or (clues.by_person and (clues.asks or clues.names_user))
    return clues.has(Sense.CODE) and not is_wanted


def _is_shortage(clues: Clues) -> bool:
    is_paged = clues.message.expected is Intent.FAILURE
    return clues.has(Sense.ATTENTION) and not (clues.by_person or is_paged)


def _is_deadline(clues: Clues) -> bool:
    has = clues.has
    is_met = clues.state is Condition.RECOVERED or (clues.state is Condition.FINISHED and not clues.has_time)
    if is_met or clues.is_news:
        return False
    if has(Sense.DEADLINE):
        return not _only_talks_of_deadlines(clues)
    if clues.social:
        return False
    is_wanted = clues.asks or has(Sense.OBLIGATION)
    return (has(Sense.EXPIRY) and clues.has_time) or (is_wanted and clues.has_time_limit)


def _only_talks_of_deadlines(clues: Clues) -> bool:
    in_a_room = clues.in_chat and clues.by_person and not clues.message.direct
    is_concrete = clues.has_time or clues.asks or clues.has(Sense.THING, Sense.WORK, Sense.YOU)
    return in_a_room and not (is_concrete or clues.message.has_entity)


def _is_meeting(clues: Clues) -> bool:
    has = clues.has
    if has(Sense.BYGONE, Sense.ACTIVITY) or clues.state in _OVER:
        return False
    if not has(Sense.MEETING):
        return has(Sense.GATHERING) and has(Sense.SOON) and not (clues.technical or has(Sense.SYSTEM))
    if has(Sense.SOON, Sense.ARRANGING, Sense.MOVED):
        return True
    # In "standup: refunds first, cards next sprint", the time is not the meeting's.
    is_timed = clues.has_together(Sense.MEETING, Sense.WHEN) if clues.in_chat else clues.has_time
    return is_timed and not clues.asks


def _is_request(clues: Clues) -> bool:
    return clues.has(Sense.ACTION) if clues.message.expected is Intent.SYSTEM else clues.asks


def _hints_at_a_need(clues: Clues) -> bool:
    """People seldom ask outright: "I still haven't got the contract"."""
    has = clues.has
    if not has(Sense.NEED) or clues.social or clues.state in _OVER or has(Sense.THANKS):
        return False
    is_overdue = has(Sense.RECURRING) and has(Sense.WORK, Sense.CHANGE)
    return (is_overdue or clues.has_together(Sense.NEED, Sense.YOU)) and clues.is_personal


def _is_mention(clues: Clues) -> bool:
    """A service or a letter greets the user by name, which is no mention."""
    return clues.names_user and ((clues.in_chat and clues.by_person) or "@" in clues.message.text)


def _is_system(clues: Clues) -> bool:
    if clues.message.expected is Intent.SYSTEM:
        return True
    return clues.has(Sense.SYSTEM) and not clues.by_person and clues.state is not Condition.RECOVERED


def _is_completion(clues: Clues) -> bool:
    """People also finish books, so outside a team's chat it must be about work or about the user."""
    kind = clues.message.kind
    is_work = kind is AppKind.CHAT or not clues.by_person or clues.technical or clues.has(Sense.WORK)
    return clues.state in _OVER and (is_work or (kind is AppKind.MAIL and clues.has(Sense.YOU)))


_RULES: tuple[tuple[Intent, Callable[[Clues], bool]], ...] = (
    (Intent.UPDATE, _is_receipt),
    (Intent.UPDATE, _takes_back),
    (Intent.REVIEW, _is_review),
    (Intent.ASSIGNMENT, _is_assignment),
    (Intent.MENTION, lambda clues: clues.has(Sense.MENTION)),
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
