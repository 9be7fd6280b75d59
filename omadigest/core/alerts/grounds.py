"""Which evidence can bear an alert, and when one would only repeat another."""

import re
from collections.abc import Iterable

from omadigest.core import limits
from omadigest.core.assess.urgency import ROUNDING, is_starting, is_vouched_meeting
from omadigest.core.records.assessment import Need
from omadigest.core.records.base import Instant
from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import ALERTABLE_INTENTS, Source, Urgency
from omadigest.core.text.tokens import fold

SAME_START = 2 * limits.MINUTE
_ANY_MEETING = frozenset(
    """
    the our you your are can please join joining now soon meeting call event starts starting begins
    min mins minute minutes hour about reminder hey all everyone see there coming room
    der die das wir bitte gleich termin besprechung beginnt startet minuten dabei
    les dans pour notre reunion commence rejoindre merci una por favor reuniao empieza comienza comeca minutos
    """.split()  # noqa: SIM905
)
_WORD = re.compile(r"\w{3,}")


def may_alert(items: Iterable[Item]) -> bool:
    """Whether there is evidence of the kinds that any alert needs."""
    return any(
        item.is_trusted
        and item.origin.source is not Source.MCP
        and (item.is_critical or item.intent in ALERTABLE_INTENTS)
        for item in items
    )


def rule_may_alert(item: Item) -> bool:
    """The user's own rule also lends authority to critical urgency."""
    return may_alert([item]) or (item.is_trusted and item.urgency is Urgency.CRITICAL)


def is_known_meeting(item: Item) -> bool:
    return item.needs_user and is_vouched_meeting(item) and not item.assessment.can_wait


def cannot_wait(item: Item, now: Instant) -> bool:
    """As it was assessed, or because its meeting has come near since."""
    is_near = item.needs_user and is_starting(item, now) and not item.assessment.can_wait
    return item.assessment.need is Need.ALERT or is_near


def _names_in(text: str) -> set[str]:
    """The words that may tell one meeting from another."""
    return set(_WORD.findall(fold(text[: limits.READ_LENGTH]))) - _ANY_MEETING


def is_echo(item: Item, told: Item) -> bool:
    """Whether `item` only announces again the meeting that the user was told of by `told`."""
    if item.event_at is None or told.event_at is None or abs(item.event_at - told.event_at) > SAME_START:
        return False
    if told.last_at < item.event_at - limits.EVENT_PREP - ROUNDING and not told.alerted:
        return False
    if not is_known_meeting(item):
        own, told_words = (_names_in(f"{each.heading} {each.message}") for each in (item, told))
        return not (own and told_words) or not own.isdisjoint(told_words)
    if item.app == told.app:
        # A later reminder is one that the user asked their calendar for.
        return item.subject == told.subject and abs(item.last_at - told.last_at) < SAME_START
    words, told_words = (set(_WORD.findall(each.heading.casefold())) for each in (item, told))
    return is_known_meeting(told) and (item.heading == told.heading or not words.isdisjoint(told_words))
