"""Keeps episodes within their budget, and writes one of evidence for each subject and day."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import tzinfo

from omadigest.core import limits
from omadigest.core.clock import local_day
from omadigest.core.groups.quotes import quote
from omadigest.core.groups.subjects import own_subject
from omadigest.core.ids import derive
from omadigest.core.memory.evidence import before, episode_of, extended
from omadigest.core.records.assessment import IDLE, NEEDS_YOU
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import Entry
from omadigest.core.records.episode import Episode, EpisodeKind, Outcome
from omadigest.core.records.item import Item
from omadigest.core.state import Table


class Memory:
    def __init__(self, episodes: Table[Episode]) -> None:
        self.episodes = episodes
        self._keep_until = {episode.id: _keep_until(episode) for episode in episodes.values()}
        self._sizes = {episode.id: stored_size(episode) for episode in episodes.values()}
        self.size = sum(self._sizes.values())
        self._today = ""
        self._opened_today: Counter[str] = Counter()

    def note_item(self, item: Item, zone: tzinfo) -> None:
        day, weight = local_day(item.at, zone), item.assessment.score
        own_id = derive("episode", own_subject(item), day)
        is_stray = weight == IDLE and not (item.entities or item.conversation)
        if known := self.episodes.get(own_id):
            self.keep(extended(known, item, weight, item.entities))
        elif is_stray or self._is_flood(item, day):
            self._note_under_app(item, weight, day)
        else:
            self.keep(episode_of(item, own_id))

    def _note_under_app(self, item: Item, weight: int, day: str) -> None:
        subject = f"app:{item.app}"
        episode_id = derive("episode", subject, day)
        if known := self.episodes.get(episode_id):
            self.keep(extended(known, item, weight, ()))
        else:
            self.keep(
                replace(episode_of(item, episode_id), subject=subject, label=item.origin.label, entities=())
            )

    def note_entry(self, entry: Entry, episode_id: str, now: Instant, outcome: Outcome | None = None) -> None:
        """What the user made of an entry or, with no outcome, that it was alerted."""
        episode = Episode(
            id=episode_id,
            at=now,
            kind=EpisodeKind.OUTCOME if outcome else EpisodeKind.ALERT,
            subject=entry.subjects[0],
            label=entry.label,
            summary=entry.headline,
            sources=entry.sources,
            origins=entry.origins,
            digest=entry.digest,
            outcome=outcome,
        )
        if outcome is None:
            episode = replace(episode, entities=entry.entities, intent=entry.intent, weight=entry.weight)
        self.keep(episode)

    def note_cleared(self, item: Item, now: Instant) -> None:
        self.keep(
            Episode(
                id=derive("episode", EpisodeKind.CLEARED, item.id, now),
                at=now,
                kind=EpisodeKind.CLEARED,
                subject=f"app:{item.app}",
                label=item.origin.label,
                summary=quote(item)[0],
                sources=(item.id,),
                origins=(item.origin,),
            )
        )

    def _is_flood(self, item: Item, day: str) -> bool:
        """One app's bad day must not push weeks of everything else out."""
        if day != self._today:
            self._today, self._opened_today = day, Counter()
        self._opened_today[item.app] += 1
        return self._opened_today[item.app] > limits.EPISODES_PER_APP_DAY

    def keep(self, episode: Episode) -> None:
        if len(episode.sources) > limits.EPISODE_SOURCES or len(episode.entities) > limits.EPISODE_ENTITIES:
            sources = episode.sources[-limits.EPISODE_SOURCES :]
            episode = replace(episode, sources=sources, entities=episode.entities[: limits.EPISODE_ENTITIES])
        self.episodes.put(episode.id, episode)
        size = stored_size(episode)
        self.size += size - self._sizes.get(episode.id, 0)
        self._sizes[episode.id] = size
        self._keep_until[episode.id] = _keep_until(episode)
        while len(self.episodes) > limits.EPISODES or self.size > limits.EPISODE_BYTES:
            self._drop(min(self._keep_until, key=self._keep_until.__getitem__))

    def forget(self, doomed: Callable[[Episode], bool]) -> int:
        ids = [episode.id for episode in self.episodes.values() if doomed(episode)]
        for episode_id in ids:
            self._drop(episode_id)
        return len(ids)

    def age_out(self, now: Instant) -> Instant | None:
        """Returns when the next episode will be too old."""
        self.forget(lambda episode: episode.at + limits.EPISODE_AGE <= now)
        return min((episode.at + limits.EPISODE_AGE for episode in self.episodes.values()), default=None)

    def _drop(self, episode_id: str) -> None:
        self.size -= self._sizes.pop(episode_id)
        self.episodes.drop(episode_id)
        del self._keep_until[episode_id]

    def about(self, items: Iterable[Item]) -> list[Episode]:
        """What was known of these items' subjects and entities before them, oldest first."""
        current = list(items)
        keys = {own_subject(item) for item in current} | {key for item in current for key in item.entities}
        found = []
        for episode in self.episodes.values():
            related = episode.subject in keys or not keys.isdisjoint(episode.entities)
            if related and episode.kind is EpisodeKind.EVIDENCE and (past := before(episode, current)):
                found.append(past)
        return sorted(found, key=lambda episode: episode.at)


def _keep_until(episode: Episode) -> Instant:
    """The lowest goes first: idle chatter, then routine records. What mattered lasts weeks longer."""
    if episode.kind is EpisodeKind.EVIDENCE:
        if episode.weight == IDLE:
            return episode.at - limits.EPISODE_AGE
        lasting = episode.weight >= NEEDS_YOU
        days = 21 if episode.failures else 14 if lasting else 2
    else:
        days = 0 if episode.outcome in (None, Outcome.READ) else 21
    return episode.at + days * limits.DAY


def stored_size(episode: Episode) -> int:
    """An upper estimate of its stored form, cheap enough to take for every notification."""
    text = "".join((episode.subject, episode.label, episode.summary, *episode.sources, *episode.entities))
    origins = sum(100 + len(f"{origin.app}{origin.label}{origin.via}".encode()) for origin in episode.origins)
    return 280 + len(text.encode()) + 3 * (len(episode.sources) + len(episode.entities)) + origins
