"""What cannot wait. These are fixed rules: no judge is asked, and wording alone earns nothing."""

from omadigest.core import limits
from omadigest.core.records.base import Instant
from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import AppKind, Cue, Intent, Source

# Clock times are to the minute, so "10:30" said at 10:19:40 is ten minutes ahead.
ROUNDING = limits.MINUTE


def is_vouched_meeting(item: Item) -> bool:
    """A calendar or the user's own machine says so, not an agent or anyone who can send a mail."""
    vouched = Cue.REMINDER in item.cues or item.authority
    return vouched and item.intent is Intent.MEETING and item.origin.source is not Source.MCP


def is_starting(item: Item, now: Instant) -> bool:
    """Whether it tells of a meeting that is about to start, on the word of a calendar or a colleague."""
    from_colleague = item.intent is Intent.MEETING and item.origin.kind is AppKind.CHAT
    if not (is_vouched_meeting(item) or from_colleague):
        return False
    if item.event_at is None:
        return Cue.IMMINENT in item.cues and (not from_colleague or Cue.DIRECT in item.cues)
    return -limits.MEETING_ALERT <= item.event_at - now < limits.MEETING_ALERT + ROUNDING
