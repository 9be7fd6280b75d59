"""The rules that choose an intent. The first that fits wins."""

from omadigest.core.records.vocabulary import AppKind, Intent
from omadigest.core.understand.evidence import Evidence, State
from omadigest.core.understand.senses import Sense


def intent_of(evidence: Evidence) -> Intent:
    has = evidence.has
    if evidence.message.kind is AppKind.CALENDAR:
        return Intent.DEADLINE if has(Sense.DEADLINE) else Intent.MEETING
    rules = (
        (Intent.REVIEW, has(Sense.REVIEW_REQUEST) or (evidence.asks and has(Sense.REVIEW))),
        (Intent.ASSIGNMENT, has(Sense.ASSIGNMENT)),
        (Intent.FAILURE, evidence.state is State.FAILED),
        (Intent.DEADLINE, has(Sense.DEADLINE)),
        (Intent.MEETING, has(Sense.INVITATION, Sense.IMMINENT) or (has(Sense.MEETING) and evidence.has_time)),
        (Intent.REQUEST, evidence.asks),
        (Intent.MENTION, has(Sense.MENTION) or evidence.names_user),
        (Intent.COMPLETION, evidence.state is not State.UNSAID),
    )
    return next((intent for intent, fits in rules if fits), evidence.message.expected or Intent.UPDATE)
