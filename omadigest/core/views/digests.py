"""Digests, entries and their sources, as clients see them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from omadigest.api.digests import DigestSummary, DigestView, RequestedDigest, RestView, SectionView
from omadigest.api.entries import EntryView, WayView
from omadigest.api.errors import NotFoundError
from omadigest.api.questions import QuestionView
from omadigest.api.why import CitationPage, CitationView
from omadigest.core import limits
from omadigest.core.broker.broker import Broker
from omadigest.core.clock import iso, optional_iso
from omadigest.core.entries.ages import need_of, section_of
from omadigest.core.entries.ways import Way, link_host
from omadigest.core.groups.subjects import subject_id
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import BUILTIN, Digest, Entry, EntryEvent, Rest, Section, Snapshot
from omadigest.core.records.item import Item
from omadigest.core.records.template import GENERAL
from omadigest.core.records.vocabulary import Audience, Trigger
from omadigest.core.views.privacy import questions_view

CLOSED_BECAUSE: Mapping[EntryEvent | None, str] = {
    EntryEvent.MARKED_DONE: "You marked it done",
    EntryEvent.MUTED: "A rule mutes it",
    EntryEvent.READ: "You opened it",
    EntryEvent.REPLIED: "You replied",
    EntryEvent.READ_ELSEWHERE: "You read it elsewhere",
    EntryEvent.ANSWERED: "A later message settled it",
    EntryEvent.EVENT_PASSED: "Its time has passed",
    EntryEvent.TIMED_OUT: "It reached the limit of what is kept open",
    EntryEvent.NOT_NEEDED: "You said that it is not for you",
    EntryEvent.RETOLD: "A newer entry took its place",
}
_OLDER_TITLE = "Do these still need you?"


def entry_view(broker: Broker, entry: Entry) -> EntryView:
    return EntryView(
        id=entry.id,
        headline=entry.headline,
        detail=entry.detail,
        intent=entry.intent,
        needs_you=entry.needs_you,
        sources=list(entry.sources),
        digest=entry.digest,
        at=iso(entry.at),
        apps=entry.app_labels,
        app_ids=list(dict.fromkeys(snapshot.origin.app for snapshot in entry.snapshots)),
        subject=entry.label,
        subject_id=subject_id(entry.subjects[0]),
        count=entry.count,
        state=entry.state,
        pending=entry.id not in broker.state.entries,
        link=entry.link,
        link_host=link_host(entry.link),
        event_at=optional_iso(entry.event_at),
        due=optional_iso(entry.due),
        by_model=entry.by_model,
        snoozed_until=optional_iso(entry.snoozed_until),
        useful=entry.useful,
        shareable=broker.config.privacy.allows(Audience.REMOTE, entry.origins),
        author=entry.author,
        place=entry.place,
        words=entry.words or entry.headline,
        need=need_of(entry),
        opened=entry.opened,
        section=section_of(entry, broker.now, broker.config.zone),
        closed_at=optional_iso(entry.closed_at),
        closed_because=CLOSED_BECAUSE.get(entry.closed_as, ""),
        go=way_view(broker.way(entry)),
        can_reply=broker.answerable(entry) is not None,
    )


def way_view(way: Way) -> WayView:
    return WayView(via=way.via, target=way.target, label=way.label)


def rest_view(row: Rest) -> RestView:
    return RestView(
        app=row.origins[0].app,
        app_label=row.origins[0].label,
        count=row.count,
        sources=list(row.sources),
        counted=not row.snapshots,
        dropped=row.dropped,
    )


def sections_of(broker: Broker, digest: Digest) -> list[Section]:
    recalled = (Section(title="Due", entries=digest.due), Section(title=_OLDER_TITLE, entries=digest.older))
    return [*(each for each in recalled if broker.state.entries.among(each.entries)), *digest.sections]


def digest_view(broker: Broker, digest: Digest) -> DigestView:
    entries = broker.state.entries
    return DigestView(
        id=digest.id,
        at=iso(digest.at),
        title=digest.title,
        template=digest.template,
        author=digest.author,
        trigger=digest.trigger,
        unread=digest.read_at is None,
        sections=[
            SectionView(
                title=section.title, entries=[entry_view(broker, e) for e in entries.among(section.entries)]
            )
            for section in sections_of(broker, digest)
        ],
        rest=[rest_view(row) for row in digest.rest],
        questions=questions_in(broker, digest),
    )


def questions_in(broker: Broker, digest: Digest) -> list[QuestionView]:
    """Those about the apps that it counts or cites."""
    questions = questions_view(broker)
    if not questions:
        return []
    rows: list[Entry | Rest] = [*digest.rest, *broker.state.entries.among(digest.entry_ids)]
    apps = {origin.app for row in rows for origin in row.origins}
    return [question for question in questions if question.app in apps]


def requested_view(broker: Broker, digest: Digest | None, now: Instant) -> RequestedDigest:
    """The answer to +, followed by what is still open from before."""
    nothing = Digest(
        id="",
        at=now,
        title="Nothing new",
        template=GENERAL,
        author=BUILTIN,
        trigger=Trigger.MANUAL,
        sections=(),
        rest=(),
        read_at=now,
    )
    earlier = (entry for entry in broker.open_entries(now) if not digest or entry.digest != digest.id)
    view = digest_view(broker, digest) if digest else replace(digest_view(broker, nothing), id=None)
    still_open = [entry_view(broker, entry) for entry in earlier]
    return RequestedDigest(**vars(view), still_open=still_open, not_read=[])


def summary_view(broker: Broker, digest: Digest) -> DigestSummary:
    entries = broker.state.entries.among([*digest.due, *digest.older, *digest.entry_ids])
    return DigestSummary(
        id=digest.id,
        at=iso(digest.at),
        title=digest.title,
        unread=digest.read_at is None,
        entries=len(entries),
        needs_you=sum(entry.needs_you for entry in entries),
        rest=sum(row.count for row in digest.rest),
        preview=entries[0].headline if entries else "",
    )


def citations_view(broker: Broker, some_id: str, app: str | None, now: Instant) -> CitationPage:
    """An item is shown whole while it is retained, and by its snapshot after that."""
    row: Entry | Rest | None
    if app is None:
        row = broker.entry(some_id, now)
    else:
        row = next((row for row in broker.digest(some_id).rest if row.origins[0].app == app), None)
    if row is None:
        raise NotFoundError("That digest has nothing from that app under rest.")
    records: dict[str, Item | Snapshot] = {snapshot.id: snapshot for snapshot in row.snapshots}
    records.update(
        (item.id, item) for item in broker.state.items.among(row.sources[-limits.SNAPSHOTS_PER_ROW :])
    )
    shown: Sequence[Item | Snapshot] = sorted(records.values(), key=lambda record: record.at)
    return CitationPage(citations=[_citation_view(record) for record in shown], total=len(row.sources))


def _citation_view(record: Item | Snapshot) -> CitationView:
    return CitationView(
        id=record.id,
        at=iso(record.at),
        app=record.origin.app,
        app_label=record.origin.label,
        title=record.title,
        body=record.body,
        repeats=record.repeats,
    )
