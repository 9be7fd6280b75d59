"""Where the attention of the last days went."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime, time, timedelta
from functools import cache
from statistics import median
from typing import TypeVar

from omadigest.api.errors import LimitError
from omadigest.api.report import (
    CorrectionEffects,
    NoisySource,
    PersonWait,
    ReportView,
    SourceVolume,
    Volume,
    WaitingView,
    WaitSpan,
)
from omadigest.core import limits
from omadigest.core.broker.broker import Broker
from omadigest.core.clock import iso, local_day
from omadigest.core.entries.waits import wait_of
from omadigest.core.ids import derive
from omadigest.core.people.directory import person_id
from omadigest.core.records.base import Instant
from omadigest.core.records.progress import Tally, Wait
from omadigest.core.rules.noisy import noisy_sources
from omadigest.core.text.tokens import fold
from omadigest.core.views.rules import draft_view

_Row = TypeVar("_Row")
_WAIT_SPANS = (15, 60, 4 * 60, 24 * 60)


def _grouped(rows: Iterable[_Row], key: Callable[[_Row], str]) -> defaultdict[str, list[_Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups


def _volume(key: str, rows: Sequence[Tally]) -> Volume:
    return Volume(
        id=key,
        received=sum(row.received for row in rows),
        needed_you=sum(row.needed for row in rows),
        interruptions=sum(row.alerts for row in rows),
        popups=sum(row.popups + row.passed for row in rows),
    )


def _largest(sources: Iterable[SourceVolume]) -> list[SourceVolume]:
    ranked = sorted(sources, key=lambda each: (-each.received, -each.needed_you, each.name))
    return ranked[: limits.REPORT_SOURCES]


def _apps(broker: Broker, rows: Sequence[Tally]) -> Iterator[SourceVolume]:
    policy = broker.config.privacy
    identity, mode = cache(policy.identity), cache(policy.mode)
    for app, own in _grouped(rows, lambda row: row.origin.app and identity(row.origin).app).items():
        name = identity(own[-1].origin).label if app else own[-1].origin.label
        is_counted = bool(app) and not any(mode(row.origin).keeps_text or row.needed for row in own)
        yield SourceVolume(**vars(_volume(app, own)), name=name, app=name, counted=is_counted)


def _named(rows: Sequence[Tally], kind: str, name_of: Callable[[Tally], str]) -> Iterator[SourceVolume]:
    """A namesake in another app is somebody else."""
    key = cache(lambda app, name: derive(kind, app, fold(name)))
    for each, own in _grouped(filter(name_of, rows), lambda row: key(row.origin.app, name_of(row))).items():
        yield SourceVolume(
            **vars(_volume(each, own)), name=name_of(own[-1]), app=own[-1].origin.label, counted=False
        )


def _minutes(wait: Wait) -> int:
    return round(max(0, wait.at - wait.asked_at) / limits.MINUTE)


def _waiting(broker: Broker, since: Instant, now: Instant) -> WaitingView:
    waits = [wait for wait in broker.state.waits.values() if wait.at >= since]
    lengths = list(map(_minutes, waits))
    spans = Counter(next((end for end in _WAIT_SPANS if length <= end), None) for length in lengths)
    people = [
        PersonWait(
            id=person,
            name=own[-1].author,
            app=own[-1].origin.label,
            count=len(own),
            median_minutes=round(median(map(_minutes, own))),
        )
        for person, own in _grouped(waits, lambda wait: person_id(wait.origin.app, wait.author)).items()
    ]
    entries = (*broker.open_entries(now), *broker.snoozed_entries())
    still = [_minutes(wait) for entry in entries if (wait := wait_of(entry, broker.state.items, now))]
    return WaitingView(
        answered=len(waits),
        median_minutes=round(median(lengths)) if waits else None,
        longest_minutes=max(lengths, default=None),
        spans=[WaitSpan(up_to_minutes=end, count=spans[end]) for end in (*_WAIT_SPANS, None)],
        people=sorted(people, key=lambda each: -each.median_minutes)[: limits.REPORT_NAMED],
        open=len(still),
        oldest_open_minutes=max(still, default=None),
    )


def report_view(broker: Broker, days: int, now: Instant) -> ReportView:
    if not 1 <= days <= limits.REPORT_DAYS:
        raise LimitError(f"A report covers from 1 to {limits.REPORT_DAYS} days.")
    state, zone = broker.state, broker.config.zone
    today = datetime.fromtimestamp(now, zone).date()
    dates = [today - timedelta(days=back) for back in reversed(range(days))]
    since = datetime.combine(dates[0], time(), zone).timestamp()
    rows = [row for row in state.tallies.values() if since <= row.at <= now]
    by_day = _grouped(rows, lambda row: local_day(row.at, zone))
    by_hour = _grouped(rows, lambda row: str(datetime.fromtimestamp(row.at, zone).hour))
    total = _volume("", rows)
    noisy = noisy_sources(rows, list(state.tallies.values()), broker.items(), broker.config)
    return ReportView(
        since=iso(since),
        received=total.received,
        needed_you=total.needed_you,
        interruptions=total.interruptions,
        popups=total.popups,
        days=[_volume(day, by_day[day]) for day in map(str, dates)],
        hours=[_volume(hour, by_hour[hour]) for hour in map(str, range(24))],
        apps=_largest(_apps(broker, rows)),
        people=_largest(_named(rows, "person", lambda row: row.author)),
        places=_largest(_named(rows, "place", lambda row: row.place)),
        noisy=[
            NoisySource(
                id=each.ready.id,
                name=each.name,
                app=each.app,
                received=each.received,
                label=each.ready.label,
                draft=draft_view(each.ready.draft),
            )
            for each in noisy
        ],
        waiting=_waiting(broker, since, now),
        corrections=CorrectionEffects(
            made=sum(each.at >= since for each in state.corrections.values()),
            kept_out=sum(row.kept_out for row in rows),
            brought_in=sum(row.brought_in for row in rows),
            let_wait=sum(row.let_wait for row in rows),
            made_urgent=sum(row.made_urgent for row in rows),
        ),
    )
