"""What cannot wait. These are fixed rules: no judge is asked, and wording alone earns nothing."""

import re
from collections.abc import Iterable

from omadigest.core import limits
from omadigest.core.assess import salience
from omadigest.core.records.base import Instant
from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import ALERTABLE_INTENTS, AppKind, Cue, Intent, Source, Urgency

# Clock times are to the minute, so "10:30" said at 10:19:40 is ten minutes ahead.
_ROUNDING = limits.MINUTE
SAME_START = 2 * limits.MINUTE
_WORD = re.compile(r"\w{3,}")


def may_alert(items: Iterable[Item]) -> bool:
    """Whether there is evidence of the kinds that any alert needs."""
    return any(
        salience.is_trusted(item)
        and item.origin.source is not Source.MCP
        and (item.is_critical or item.intent in ALERTABLE_INTENTS)
        for item in items
    )


def rule_may_alert(item: Item) -> bool:
    """The user's own rule also lends authority to critical urgency."""
    return may_alert([item]) or (salience.is_trusted(item) and item.urgency is Urgency.CRITICAL)


def is_known_meeting(item: Item) -> bool:
    """A calendar or the user's own machine says so, and not just anyone who can send a mail."""
    vouched = Cue.REMINDER in item.cues or item.authority
    return vouched and item.intent is Intent.MEETING and salience.needs_user(item) and may_alert([item])


def cannot_wait(item: Item, now: Instant) -> bool:
    if not salience.needs_user(item):
        return False
    if item.is_critical:
        return True
    from_colleague = item.intent is Intent.MEETING and item.origin.kind is AppKind.CHAT
    if not (is_known_meeting(item) or from_colleague):
        return False
    if item.event_at is None:
        return Cue.IMMINENT in item.cues and (not from_colleague or Cue.DIRECT in item.cues)
    return -limits.MEETING_ALERT <= item.event_at - now < limits.MEETING_ALERT + _ROUNDING


def is_echo(item: Item, told: Item) -> bool:
    """Whether `item` only announces again the meeting that the user was told of by `told`."""
    if item.event_at is None or told.event_at is None or abs(item.event_at - told.event_at) > SAME_START:
        return False
    if told.last_at < item.event_at - limits.EVENT_PREP - _ROUNDING and not told.alerted:
        return False
    if not is_known_meeting(item):
        return True
    if item.app == told.app:
        # A later reminder is one that the user asked their calendar for.
        return item.subject == told.subject and abs(item.last_at - told.last_at) < SAME_START
    words, told_words = (set(_WORD.findall(each.heading.casefold())) for each in (item, told))
    return is_known_meeting(told) and (item.heading == told.heading or not words.isdisjoint(told_words))
