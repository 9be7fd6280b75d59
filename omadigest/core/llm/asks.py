"""What is asked, in its sender's words. No check of a model's wording can stand in for reading that."""

from collections.abc import Sequence
from datetime import tzinfo

from omadigest.core import limits
from omadigest.core.groups import phrasing
from omadigest.core.groups.quotes import quote
from omadigest.core.groups.story import Story, tell
from omadigest.core.records.base import Instant
from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import Cue
from omadigest.core.wording import cut


def with_asks(headline: str, detail: str, stories: Sequence[Story], now: Instant, zone: tzinfo) -> str | None:
    """The detail, led by the asks. None if they would not be readable in one entry."""
    asks = [ask for story in stories if story.needs_you(now) for ask in story.asks]
    # A need that only the model noticed may be in any of the messages.
    asks = asks or [item for story in stories for item in story.items if item.is_trusted]
    quotes = list(dict.fromkeys(_quoted(ask, now, zone) for ask in asks))
    room = limits.DETAIL_LENGTH // max(len(quotes), 1) - 1
    if room < limits.HEADLINE_LENGTH and len("\n".join(quotes)) > limits.DETAIL_LENGTH:
        return None
    lines = [each for each in quotes if each != headline]
    if len("\n".join(lines)) > limits.DETAIL_LENGTH:
        lines = [cut(each, room) for each in lines]
    whole = "\n".join(filter(None, (*lines, "" if detail in lines else detail)))
    return whole if len(whole) <= limits.DETAIL_LENGTH else "\n".join(lines)


def _quoted(ask: Item, now: Instant, zone: tzinfo) -> str:
    """A reminder's "in 5 minutes" is left out, since it does not stay true."""
    is_timed = Cue.REMINDER in ask.cues and ask.event_at is not None
    start = phrasing.headline(tell([ask]), now, zone)
    return start if is_timed else f"{start}\n{quote(ask)[1]}".strip()
