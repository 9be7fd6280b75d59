"""A story as a headline and a detail. It quotes and counts, and invents nothing."""

from collections.abc import Iterator, Sequence
from datetime import tzinfo

from omadigest.core import limits
from omadigest.core.clock import clock_time
from omadigest.core.groups.quotes import quote, quote_beside
from omadigest.core.groups.sameness import SAME_START
from omadigest.core.groups.story import Story
from omadigest.core.records.base import Instant
from omadigest.core.records.episode import Episode
from omadigest.core.records.item import Item, Stage
from omadigest.core.records.vocabulary import Cue, Intent
from omadigest.core.wording import counted, cut, one_line

_ORDINALS = ("Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth")
_ASIDE = 140
_MORE_ASKS = 2


def headline(story: Story, now: Instant, zone: tzinfo) -> str:
    lead = story.lead
    if _is_timed_reminder(lead) and lead.event_at is not None:
        # "Starts in 5 minutes" is no longer true when the digest is read.
        word = "due" if lead.intent is Intent.DEADLINE else "at"
        when = f" {word} {clock_time(lead.event_at, now, zone)}"
        return one_line(lead.heading, limits.HEADLINE_LENGTH - len(when)) + when
    was_broken = story.resolved is not None and story.resolved.intent is Intent.FAILURE
    fixed = was_broken and Cue.WITHDRAWN not in lead.cues
    return one_line(("Fixed: " if fixed else "") + quote(lead)[0], limits.HEADLINE_LENGTH)


def detail(story: Story, earlier: Sequence[Episode], now: Instant, zone: tzinfo) -> str:
    lead = story.lead
    facts = [
        f"In {lead.place}." if lead.conversation and lead.place else "",
        _timing(lead, now, zone),
        _recurrence(story, earlier, now),
    ]
    lines = [
        "" if _is_timed_reminder(lead) else one_line(quote(lead)[1], 2 * _ASIDE),
        " ".join(filter(None, facts)),
        *_asides(story, earlier),
    ]
    return cut("\n".join(filter(None, lines)), limits.DETAIL_LENGTH)


def _is_timed_reminder(item: Item) -> bool:
    return Cue.REMINDER in item.cues and item.event_at is not None and bool(item.heading)


def _timing(lead: Item, now: Instant, zone: tzinfo) -> str:
    if lead.event_at is None or _is_timed_reminder(lead):
        return ""
    when = clock_time(lead.event_at, now, zone)
    if lead.event_at >= now and when in f"{lead.heading} {lead.message}":
        return ""
    if lead.intent is Intent.DEADLINE:
        return f"Due {when}." if lead.event_at >= now else f"Was due {when}."
    return f"Starts {when}." if lead.event_at >= now else f"Started {when}."


def _recurrence(story: Story, earlier: Sequence[Episode], now: Instant) -> str:
    if story.lead.intent is not Intent.FAILURE:
        return ""
    before = sum(episode.failures for episode in earlier if now - episode.at < 7 * limits.DAY)
    if not before:
        return ""
    nth = _ORDINALS[before - 1] if before <= len(_ORDINALS) else ""
    return f"{nth} failure in a week." if nth else f"{before + 1} failures in a week."


def _asides(story: Story, earlier: Sequence[Episode]) -> Iterator[str]:
    others = [ask for ask in story.asks if not _says_the_same(ask, story.lead)]
    for ask in others[:_MORE_ASKS]:
        yield _aside("Also", ask, story.lead)
    if len(others) > _MORE_ASKS:
        yield f"And {counted(len(others) - _MORE_ASKS, 'more that needs', 'more that need')} you."
    if story.resolved and story.resolved is not story.lead:
        yield _aside("Earlier", story.resolved, story.lead)
    latest = story.items[-1]
    moved_on = bool(latest.entities or latest.thing) or latest.intent is not Intent.UPDATE
    if moved_on and not _says_the_same(latest, story.lead) and latest not in others and latest.is_trusted:
        yield _aside("Latest", latest, story.lead)
    if earlier and story.asks and story.lead.intent is not Intent.FAILURE:
        last_line = earlier[-1].summary.rpartition("\n")[2]
        yield f"Before: {one_line(last_line, _ASIDE)}"


def _says_the_same(item: Item, lead: Item) -> bool:
    """A second source's reminder of a meeting adds nothing."""
    is_reminder = item.event_at is not None and item.stage is lead.stage is Stage.RAISED
    return item is lead or (is_reminder and abs((item.event_at or 0) - (lead.event_at or 0)) <= SAME_START)


def _aside(word: str, item: Item, lead: Item) -> str:
    return f"{word}: {one_line(quote_beside(item, lead), _ASIDE)}"
