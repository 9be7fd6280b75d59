"""Memory, as clients see it: the timeline, search results and spans."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta, tzinfo

from omadigest.api.encoding import to_json
from omadigest.api.errors import BadInputError, NotFoundError
from omadigest.api.memory import (
    CalibrationView,
    DayView,
    EventPage,
    EventView,
    LeanView,
    SearchResults,
    SpanList,
    SpanView,
    WeekView,
)
from omadigest.core import limits
from omadigest.core.broker.broker import Broker
from omadigest.core.clock import iso, local_day
from omadigest.core.groups.subjects import subject_id
from omadigest.core.memory.outcomes import leanings, tally
from omadigest.core.memory.search import Query, search_with_items
from omadigest.core.memory.sifting import Sieve, sift
from omadigest.core.memory.threads import Threads, newest_first
from omadigest.core.memory.tree import SummaryTree
from omadigest.core.records.base import Instant
from omadigest.core.records.episode import Episode, EpisodeKind, Lean, Span
from omadigest.core.records.progress import DayTotals

_CURSOR = re.compile(r"(\d{1,12}\.\d{1,12})/(episode_[0-9a-f]+)")


def event_view(episode: Episode, threads: Threads, zone: tzinfo) -> EventView:
    subject = subject_id(episode.subject) if episode.subject else None
    thread = threads.thread_of(subject or "")
    return EventView(
        id=episode.id,
        at=iso(episode.at),
        day=local_day(episode.at, zone),
        kind=episode.kind,
        subject=episode.label,
        subject_id=subject,
        thread=thread,
        thread_size=threads.size(thread),
        summary=episode.summary,
        intent=episode.intent,
        apps=list(dict.fromkeys(origin.label for origin in episode.origins)),
        count=episode.count,
        digest=episode.digest,
        outcome=episode.outcome,
    )


def events_view(broker: Broker, episodes: Iterable[Episode]) -> list[EventView]:
    threads = Threads(broker.state.episodes.values())
    return [event_view(episode, threads, broker.config.zone) for episode in episodes]


def timeline_view(broker: Broker, cursor: str | None, thread: str | None) -> EventPage:
    """A cursor is a place in the order, not a position in a list, so new events never shift it."""
    remembered = broker.state.episodes.values()
    threads = Threads(remembered)
    if thread and threads.thread_of(thread) is None:
        raise NotFoundError("Memory has no such thread. It may have been forgotten.")
    episodes = threads.read(thread) if thread else newest_first(remembered)
    lean = _lean(episodes) if thread else None
    if cursor:
        match = _CURSOR.fullmatch(cursor)
        if match is None:
            raise BadInputError("That is not a timeline cursor. Pass the one from the previous page.")
        episodes = [episode for episode in episodes if (episode.at, episode.id) < (float(match[1]), match[2])]

    events: list[EventView] = []
    size = 0
    for episode in episodes[: limits.PAGE_EVENTS]:
        event = event_view(episode, threads, broker.config.zone)
        size += len(to_json(event))
        if size > limits.PAGE_BYTES:
            break
        events.append(event)
    last = episodes[len(events) - 1] if len(events) < len(episodes) else None
    return EventPage(events=events, cursor=f"{float(last.at)!r}/{last.id}" if last else None, lean=lean)


def _lean(episodes: Iterable[Episode]) -> Lean | None:
    leans = set(leanings(episodes).values())
    return leans.pop() if len(leans) == 1 else None


def search_view(broker: Broker, query: Query, sieve: Sieve) -> SearchResults:
    if sieve != Sieve():
        found = sift(broker.state, broker.config, sieve, query)
        return SearchResults(
            results=events_view(broker, found[: limits.PAGE_EVENTS]), more=len(found) > limits.PAGE_EVENTS
        )
    items = (item for item in reversed(list(broker.state.items.values())) if item.group)
    found = newest_first(search_with_items(broker.state.episodes.values(), items, query))
    found.sort(key=lambda episode: episode.kind is not EpisodeKind.EVIDENCE)
    return SearchResults(results=events_view(broker, found), more=len(found) == limits.SEARCH_RESULTS)


def span_view(span: Span) -> SpanView:
    return SpanView(
        id=span.id, start=iso(span.start), end=iso(span.end), episodes=span.episodes, summary=span.summary
    )


def memory_view(broker: Broker, zoom: str | None, now: Instant) -> SpanList:
    tree = SummaryTree(broker.state.episodes.values())
    return SpanList(spans=[span_view(span) for span in (tree.zoom(zoom) if zoom else tree.cover(now))])


def week_view(broker: Broker, now: Instant) -> WeekView:
    today = datetime.fromtimestamp(now, broker.config.zone).date()
    days = [(today - timedelta(days=back)).isoformat() for back in range(6, -1, -1)]
    totals = [broker.state.days.get(day, DayTotals()) for day in days]
    return WeekView(
        days=[
            DayView(day=day, received=total.received, digested=total.digested, interrupted=total.interrupted)
            for day, total in zip(days, totals, strict=True)
        ]
    )


def calibration_view(broker: Broker) -> CalibrationView:
    episodes = broker.state.episodes.values()
    labels = {episode.subject: episode.label for episode in episodes}
    return CalibrationView(
        outcomes={outcome.value: count for outcome, count in tally(episodes).items()},
        threads=[
            LeanView(subject=labels[subject], subject_id=subject_id(subject), lean=lean)
            for subject, lean in list(leanings(episodes).items())[-limits.PAGE_THREADS :]
        ],
    )
