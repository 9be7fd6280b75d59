"""What a message means, by fixed local patterns."""

from collections.abc import Sequence
from datetime import tzinfo

from omadigest.core.records.base import Instant
from omadigest.core.records.vocabulary import AppKind, Cue, Intent
from omadigest.core.understand.concern import concern_of
from omadigest.core.understand.cues import cues_of
from omadigest.core.understand.evidence import Evidence
from omadigest.core.understand.intents import intent_of
from omadigest.core.understand.languages import Languages
from omadigest.core.understand.message import Meaning, Message
from omadigest.core.understand.times import event_time
from omadigest.core.understand.unwanted import is_promotion, is_suspicious


def understand(
    message: Message, languages: Languages, *, names: Sequence[str], at: Instant, zone: tzinfo
) -> Meaning:
    evidence = Evidence(message, languages, names)
    if is_suspicious(evidence):
        return Meaning(intent=Intent.UPDATE, cues=frozenset({Cue.SUSPICIOUS}))
    if is_promotion(evidence):
        return Meaning(intent=Intent.UPDATE, cues=frozenset({Cue.AUTOMATED}), promo=True)
    intent = intent_of(evidence)
    cues = cues_of(evidence, intent)
    event_at = None
    if intent in (Intent.MEETING, Intent.DEADLINE) and Cue.WITHDRAWN not in cues:
        is_due = intent is Intent.DEADLINE
        event_at = event_time(_timed_text(message), evidence.passage.spoken, at=at, zone=zone, is_due=is_due)
    has_state = intent in (Intent.FAILURE, Intent.COMPLETION) or cues & {Cue.WITHDRAWN, Cue.RECOVERED}
    return Meaning(
        intent=intent,
        cues=cues if event_at is None else cues - {Cue.IMMINENT},
        event_at=event_at,
        concern=concern_of(evidence) if has_state else (),
    )


def _timed_text(message: Message) -> str:
    """Where a reminder gives a time, its event's name ("Friday demo", "Go in 60 minutes") gives none."""
    if message.kind is AppKind.CALENDAR and any(map(str.isdigit, message.text)):
        return message.text
    return f"{message.heading}\n{message.text}"
