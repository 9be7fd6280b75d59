"""All that a coding agent may see. Every record passes `_is_shared` on its way out, each time it is read."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from omadigest.api.agents import (
    CitedEntry,
    SharedDigest,
    SharedDigests,
    SharedEntry,
    SharedEvent,
    SharedItem,
    SharedItems,
    SharedRest,
    SharedResult,
    SharedResults,
    SharedSection,
    SharedStatus,
    SharedThread,
)
from omadigest.api.errors import BadInputError
from omadigest.core import limits
from omadigest.core.broker.broker import Broker
from omadigest.core.clock import iso, optional_iso
from omadigest.core.groups.subjects import subject_id
from omadigest.core.memory.search import Query, search_with_items
from omadigest.core.memory.threads import Threads, newest_first
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import Digest, Entry, Snapshot
from omadigest.core.records.episode import Episode
from omadigest.core.records.item import Item, Origin
from omadigest.core.records.vocabulary import Audience, Privacy


class SharedWindow:
    def __init__(self, broker: Broker) -> None:
        self._broker = broker
        self._state = broker.state

    def _is_shared(self, origins: Sequence[Origin]) -> bool:
        # A record without origins, such as the reading of a digest, vouches for nothing.
        return bool(origins) and self._broker.config.privacy.allows(Audience.REMOTE, origins)

    def _entries(self, entries: Iterable[Entry]) -> list[SharedEntry]:
        return [_entry_view(entry) for entry in entries if self._is_shared(entry.origins)]

    def _items(self) -> Iterable[Item]:
        """Newest first."""
        items = reversed(list(self._state.items.values()))
        return (item for item in items if item.group and self._is_shared([item.origin]))

    def _episodes(self, episodes: Iterable[Episode]) -> list[Episode]:
        # A digest's own episode, which has no subject, tells of all its apps.
        return [episode for episode in episodes if episode.subject and self._is_shared(episode.origins)]

    def status(self, now: Instant) -> SharedStatus:
        policy = self._broker.config.privacy
        entries = self._entries(self._broker.open_entries(now))
        return SharedStatus(
            mode=self._broker.progress.mode,
            shared_apps=sorted(app for app, mode in policy.explicit.items() if mode is Privacy.SHARE),
            needs_you=len(entries),
            entries=entries[: limits.PAGE_EVENTS],
        )

    def digests(self, limit: int) -> SharedDigests:
        views = (self._digest(digest) for digest in reversed(list(self._state.digests.values())))
        return SharedDigests(digests=[view for view in views if view.sections or view.rest][:limit])

    def _digest(self, digest: Digest) -> SharedDigest:
        """Without its title, which may name a meeting or a conversation."""
        sections = (
            (each.title, self._entries(self._state.entries.among(each.entries))) for each in digest.sections
        )
        return SharedDigest(
            id=digest.id,
            at=iso(digest.at),
            template=digest.template,
            sections=[SharedSection(title=title, entries=entries) for title, entries in sections if entries],
            rest=[
                SharedRest(app=row.origins[0].app, count=row.count)
                for row in digest.rest
                if self._is_shared(row.origins)
            ],
        )

    def entry(self, entry_id: str, now: Instant) -> CitedEntry:
        entry = self._broker.entry(entry_id, now)
        if not self._is_shared(entry.origins):
            raise BadInputError("That entry draws on an app that is not shared with agents.")
        sources = [self._state.items.get(snapshot.id, snapshot) for snapshot in entry.snapshots]
        return CitedEntry(
            entry=_entry_view(entry), sources=_fitting(map(_source_view, reversed(sources)))[::-1]
        )

    def items(self, app: str, limit: int) -> SharedItems:
        named = [item for item in self._items() if not app or item.origin.is_named(app)]
        return SharedItems(items=_fitting(map(_source_view, named[:limit])))

    def search(self, query: Query) -> SharedResults:
        """A shared item is also found by itself, where its episode is mixed with other apps."""
        episodes = self._episodes(self._state.episodes.values())
        found = [
            replace(each, subject="") if each.id in self._state.items else each
            for each in search_with_items(episodes, self._items(), query)
        ]
        threads = Threads(episodes)
        return SharedResults(
            results=[
                SharedResult(**vars(_event_view(each)), thread=_thread_of(each, threads)) for each in found
            ]
        )

    def threads(self) -> dict[str, list[str]]:
        """The ids of each thread's episodes, all newest first. Only shared episodes tie a thread together."""
        episodes = self._episodes(self._state.episodes.values())
        threads = Threads(episodes)
        members: dict[str, list[str]] = {}
        for episode in newest_first(episodes):
            members.setdefault(_thread_of(episode, threads) or "", []).append(episode.id)
        return members

    def thread_page(self, threads: Iterable[tuple[str, Sequence[str]]]) -> list[SharedThread]:
        found = ((thread, self._episodes(self._state.episodes.among(ids))) for thread, ids in threads)
        return [
            SharedThread(
                id=thread, subject=episodes[-1].label, events=len(episodes), latest=_event_view(episodes[0])
            )
            for thread, episodes in found
            if episodes
        ]

    def event_page(self, ids: Iterable[str]) -> list[SharedEvent]:
        return [_event_view(episode) for episode in self._episodes(self._state.episodes.among(ids))]


def _thread_of(episode: Episode, threads: Threads) -> str | None:
    return threads.thread_of(subject_id(episode.subject)) if episode.subject else None


def _apps(origins: Iterable[Origin]) -> list[str]:
    return list(dict.fromkeys(origin.app for origin in origins))


def _fitting(sources: Iterable[SharedItem]) -> list[SharedItem]:
    """As many as fit a page."""
    page, size = [], 0
    for source in sources:
        size += len(f"{source.title}{source.body}".encode())
        if size > limits.PAGE_BYTES:
            break
        page.append(source)
    return page


def _entry_view(entry: Entry) -> SharedEntry:
    return SharedEntry(
        id=entry.id,
        at=iso(entry.at),
        headline=entry.headline,
        detail=entry.detail,
        intent=entry.intent,
        needs_you=entry.needs_you,
        state=entry.state,
        apps=_apps(entry.origins),
        entities=list(entry.entities),
        link=entry.link,
        event_at=optional_iso(entry.event_at),
        by_model=entry.by_model,
    )


def _source_view(source: Item | Snapshot) -> SharedItem:
    return SharedItem(
        id=source.id, at=iso(source.at), app=source.origin.app, title=source.title, body=source.body
    )


def _event_view(episode: Episode) -> SharedEvent:
    return SharedEvent(
        at=iso(episode.at),
        kind=episode.kind,
        subject=episode.label,
        summary=episode.summary,
        intent=episode.intent,
        apps=_apps(episode.origins),
        entities=list(episode.entities),
        count=episode.count,
    )
