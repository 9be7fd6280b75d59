"""What a message means, by fixed local patterns."""

from collections.abc import Sequence
from datetime import tzinfo

from omadigest.core.classify.clues import Clues
from omadigest.core.classify.concern import concern_of
from omadigest.core.classify.cues import cues_of
from omadigest.core.classify.intents import intent_of
from omadigest.core.classify.message import Meaning, Message
from omadigest.core.classify.unwanted import is_promotion, is_suspicious
from omadigest.core.records.base import Instant
from omadigest.core.records.vocabulary import AppKind, Cue, Intent
from omadigest.core.text.languages import Languages
from omadigest.core.times.due import due_time
from omadigest.core.times.events import event_time


def understand(
    message: Message, languages: Languages, *, names: Sequence[str], at: Instant, zone: tzinfo
) -> Meaning:
    clues = Clues(message, languages, names)
    if is_suspicious(clues):
        return Meaning(intent=Intent.UPDATE, cues=frozenset({Cue.SUSPICIOUS}))
    if is_promotion(clues):
        return Meaning(intent=Intent.UPDATE, cues=frozenset({Cue.AUTOMATED}), promo=True)
    intent = intent_of(clues)
    cues = cues_of(clues, intent)
    spoken, is_reminder = clues.passage.spoken, message.kind is AppKind.CALENDAR
    event_at = due = None
    if intent in (Intent.MEETING, Intent.DEADLINE) and Cue.WITHDRAWN not in cues:
        event_at = event_time(
            _timed_text(message),
            spoken,
            at=at,
            zone=zone,
            is_due=intent is Intent.DEADLINE,
            is_reminder=is_reminder,
        )
    if is_reminder:
        due = event_at if intent is Intent.DEADLINE else None
    if due is None and Cue.WITHDRAWN not in cues and (intent is Intent.DEADLINE or not is_reminder):
        due = due_time(_timed_text(message), spoken, at=at, zone=zone, is_meeting=intent is Intent.MEETING)
    has_state = intent in (Intent.FAILURE, Intent.COMPLETION) or cues & {Cue.WITHDRAWN, Cue.RECOVERED}
    return Meaning(
        intent=intent,
        cues=cues if event_at is None else cues - {Cue.IMMINENT},
        event_at=event_at,
        due=due,
        concern=concern_of(clues) if has_state else (),
        senses=_senses(clues),
    )


def _senses(clues: Clues) -> tuple[str, ...]:
    shown = {"asks": clues.asks, "personal": clues.is_personal, "brand": clues.from_a_brand}
    found = [
        *clues.passage.senses,
        *(f"not-{sense}" for sense in clues.passage.denied),
        *(f"from-{sense}" for sense in clues.sender.senses),
        *(name for name, is_shown in shown.items() if is_shown),
    ]
    return tuple(sorted(found))


def _timed_text(message: Message) -> str:
    """Where a reminder gives a time, its event's name ("Friday demo", "Go in 60 minutes") gives none."""
    if message.kind is AppKind.CALENDAR and any(map(str.isdigit, message.text)):
        return message.text
    return f"{message.heading}\n{message.text}"
