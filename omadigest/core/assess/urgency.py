"""Which items may interrupt at all. Urgent wording from anybody else earns nothing."""

import re

from omadigest.core import limits
from omadigest.core.records.assessment import Addressee, Writer
from omadigest.core.records.base import Instant
from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import AppKind, Cue, Intent, Source

# Clock times are to the minute, so "10:30" said at 10:19:40 is ten minutes ahead.
ROUNDING = limits.MINUTE
_FIRING = re.compile(
    r"\b(?:triggered|firing|alerting|escalated|is down|^down|p[01]|sev ?[01])\b", re.IGNORECASE
)
_NUMBER = re.compile(r"[\d +()-]{4,}")


def is_vouched_meeting(item: Item) -> bool:
    """A calendar or the user's own machine says so, not an agent or anyone who can send a mail."""
    vouched = Cue.REMINDER in item.cues or item.authority
    return vouched and item.intent is Intent.MEETING and item.origin.source is not Source.MCP


def is_starting(item: Item, now: Instant) -> bool:
    """Whether it tells of a meeting that is about to start, on the word of a calendar or a colleague."""
    is_announcement = Cue.AUTOMATED in item.cues and item.facts.addressee is not Addressee.ME
    from_colleague = (
        item.intent is Intent.MEETING and item.origin.kind is AppKind.CHAT and not is_announcement
    )
    if not (is_vouched_meeting(item) or from_colleague):
        return False
    if item.event_at is None:
        return Cue.IMMINENT in item.cues and (not from_colleague or Cue.DIRECT in item.cues)
    return -limits.MEETING_ALERT <= item.event_at - now < limits.MEETING_ALERT + ROUNDING


def is_bare_number(author: str) -> bool:
    return _NUMBER.fullmatch(author) is not None


def may_break_through(item: Item) -> bool:
    facts = item.facts
    if facts.writer is Writer.BULK or is_bare_number(item.author) or Cue.CALL_LOG in item.cues:
        return False
    if Cue.MONITOR in item.cues or facts.known:
        return True
    is_to_me = facts.addressee is Addressee.ME and bool(item.conversation)
    return is_to_me and (facts.writer is Writer.PERSON or item.origin.kind is AppKind.CHAT)


def is_third_ping(item: Item) -> bool:
    return item.facts.writer is Writer.PERSON and item.facts.pings + item.repeats - 1 >= limits.PINGS


def is_firing(item: Item) -> bool:
    """A page in a pager's own words, which are English everywhere."""
    return (
        is_page(item) and _FIRING.search(f"{item.heading} {item.message}"[: limits.READ_LENGTH]) is not None
    )


def is_page(item: Item) -> bool:
    """A monitoring service tells the user, and not a room, of something that is wrong now."""
    return (
        Cue.MONITOR in item.cues and item.intent is Intent.FAILURE and not (item.conversation and item.place)
    )
