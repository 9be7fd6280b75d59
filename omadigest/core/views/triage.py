"""Entries in rows, and the headings that they stand under."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from omadigest.api.triage import DigestRows, RowList, RowView, ShelfView, TriageView
from omadigest.core.broker.broker import Broker
from omadigest.core.clock import iso, optional_iso
from omadigest.core.entries.ages import Shelf, section_of
from omadigest.core.groups.subjects import subject_id
from omadigest.core.people.directory import person_id
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import Digest, Entry
from omadigest.core.records.item import Origin, Standing
from omadigest.core.records.people import Tier
from omadigest.core.records.vocabulary import Audience
from omadigest.core.views.digests import CLOSED_BECAUSE, questions_in, rest_view, sections_of, way_view

_TITLES: Mapping[Shelf, str] = {
    Shelf.NOW: "Now",
    Shelf.PEOPLE: "People waiting",
    Shelf.TODO: "To do",
    Shelf.OLDER: "Older",
    Shelf.SNOOZED: "Snoozed",
    Shelf.HANDLED: "Handled",
}
_FOLDED = (Shelf.OLDER, Shelf.SNOOZED, Shelf.HANDLED)
_NEEDS_YOU, _WORTH_KNOWING, _STILL_OPEN = "Needs you", "Worth knowing", "Still open"
_OPENING = 12


class _Lines(NamedTuple):
    title: str
    where: str
    line: str


def _lines(entry: Entry) -> _Lines:
    if entry.by_model or not entry.words or (entry.topic or entry.words)[:_OPENING] not in entry.headline:
        # The headline speaks for several sources, so no one source's words can stand for it.
        return _Lines(entry.headline, "", " ".join(entry.detail.split()))
    topic = entry.topic if entry.words.startswith(entry.topic) else ""
    said = entry.words.removeprefix(topic).strip().removeprefix("— ")
    if entry.author and topic and said and not entry.place:
        return _Lines(entry.author, topic, said)
    if entry.author:
        return _Lines(entry.author, entry.place, entry.words)
    if topic:
        return _Lines(topic, entry.place, said)
    return _Lines(entry.place, "", said) if entry.place else _Lines(said, "", "")


def _app_names(broker: Broker, origin: Origin) -> list[str]:
    if profile := broker.config.privacy.identity(origin).profile:
        return [*profile.desktop_entries, profile.id, *profile.aliases, profile.label]
    return list(filter(None, (origin.entry, origin.app, origin.label)))


def _is_unseen(broker: Broker, entry: Entry) -> bool:
    newest = broker.state.items.get(entry.sources[-1])
    if entry.opened or newest is None or newest.standing is Standing.SEEN:
        return False
    digest = broker.state.digests.get(entry.digest or "")
    return newest.standing is Standing.PENDING or digest is None or digest.read_at is None


def _row(broker: Broker, entry: Entry, now: Instant, fresh: Digest | None = None) -> RowView:
    lines = _lines(entry)
    people = {each: broker.state.people.get(person_id(each.app, entry.author)) for each in entry.origins}
    # Of several apps, the one in which its author wrote.
    origin = next((each for each, person in people.items() if person), entry.origins[0])
    return RowView(
        id=entry.id,
        headline=entry.headline,
        title=lines.title,
        where="" if lines.where == lines.title else lines.where,
        line="" if lines.line == lines.title else lines.line,
        app=", ".join(entry.app_labels) or origin.label,
        app_kind=origin.kind,
        app_names=_app_names(broker, origin),
        intent=entry.intent,
        at=iso(entry.at),
        event_at=optional_iso(entry.event_at),
        due=optional_iso(entry.due),
        sources=len(entry.sources),
        vip=any(person and person.tier is Tier.VIP for person in people.values()),
        unseen=_is_unseen(broker, entry) or (fresh is not None and entry.digest == fresh.id),
        opened=entry.opened,
        by_model=entry.by_model,
        section=section_of(entry, now, broker.config.zone),
        snoozed_until=optional_iso(entry.snoozed_until),
        closed_because=CLOSED_BECAUSE.get(entry.closed_as, ""),
        digest=entry.digest,
        subject=entry.label,
        subject_id=subject_id(entry.subjects[0]),
        shareable=broker.config.privacy.allows(Audience.REMOTE, entry.origins),
        go=way_view(broker.way(entry)),
        can_reply=broker.answerable(entry) is not None,
    )


def _shelves(placed: Iterable[tuple[Shelf | str, Entry]]) -> list[ShelfView]:
    """Each entry is placed on a shelf of the list, or under a title. What folds comes last."""
    ids: dict[tuple[str, str], list[str]] = {}
    for place, entry in placed:
        key = (str(place), _TITLES[place]) if isinstance(place, Shelf) else (f"titled:{place}", place)
        ids.setdefault(key, []).append(entry.id)
    shelves = [
        ShelfView(id=name, title=title, count=len(rows), folds=name in _FOLDED, rows=rows)
        for (name, title), rows in ids.items()
    ]
    return sorted(shelves, key=lambda shelf: shelf.folds)


def triage_view(broker: Broker, now: Instant, *, with_handled: bool) -> TriageView:
    zone, handled = broker.config.zone, broker.handled_entries(now)
    entries = [*broker.open_entries(now), *broker.snoozed_entries(), *(handled if with_handled else ())]
    shelves = _shelves((section_of(entry, now, zone), entry) for entry in entries)
    if handled and not with_handled:
        title = _TITLES[Shelf.HANDLED]
        shelves.append(ShelfView(id=Shelf.HANDLED, title=title, count=len(handled), folds=True, rows=[]))
    midnight = datetime.fromtimestamp(now, zone).replace(hour=0, minute=0, second=0).timestamp()
    return TriageView(
        shelves=shelves,
        rows=[_row(broker, entry, now) for entry in entries],
        handled_today=sum((entry.closed_at or entry.at) >= midnight for entry in handled),
    )


def _as_written(broker: Broker, digest: Digest | None) -> list[tuple[Shelf | str, Entry]]:
    sections = sections_of(broker, digest) if digest else ()
    return [(each.title, entry) for each in sections for entry in broker.state.entries.among(each.entries)]


def _open_first(
    broker: Broker, title: str, first: Sequence[Entry], now: Instant
) -> list[tuple[Shelf | str, Entry]]:
    older = {entry.id for entry in first if section_of(entry, now, broker.config.zone) is Shelf.OLDER}
    return [(Shelf.OLDER if entry.id in older else title, entry) for entry in first]


def _ranked(broker: Broker, digest: Digest | None, now: Instant) -> list[tuple[Shelf | str, Entry]]:
    placed = _open_first(broker, _NEEDS_YOU, broker.open_entries(now), now)
    for title, entry in _as_written(broker, digest):
        shelf = section_of(entry, now, broker.config.zone)
        if shelf is Shelf.NONE:
            placed.append((_WORTH_KNOWING if title == _NEEDS_YOU else title, entry))
        elif shelf in (Shelf.SNOOZED, Shelf.HANDLED):
            placed.append((shelf, entry))
    return placed


def digest_rows(
    broker: Broker, digest: Digest | None, now: Instant, *, ranked: bool, earlier: bool
) -> DigestRows:
    placed = _ranked(broker, digest, now) if ranked else _as_written(broker, digest)
    if earlier and not ranked:
        own = {entry.id for _, entry in placed}
        before = [entry for entry in broker.open_entries(now) if entry.id not in own]
        placed = _open_first(broker, _STILL_OPEN, before, now) + placed
    return DigestRows(
        shelves=_shelves(placed),
        rows=[_row(broker, entry, now, digest if ranked else None) for _, entry in placed],
        id=digest.id if digest else None,
        at=iso(digest.at) if digest else None,
        title=digest.title if digest else "",
        author=digest.author if digest else "",
        rest=[rest_view(row) for row in digest.rest] if digest else [],
        questions=questions_in(broker, digest) if digest else [],
    )


def single_row(broker: Broker, entry: Entry, now: Instant) -> RowList:
    return RowList(shelves=[], rows=[_row(broker, entry, now)])
