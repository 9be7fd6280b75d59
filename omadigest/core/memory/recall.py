"""The read-only calls by which a model looks into memory: for one audience, within a review's limits."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from omadigest.core import limits
from omadigest.core.intake.privacy import PrivacyPolicy
from omadigest.core.memory.outcomes import leanings
from omadigest.core.memory.search import Query, search
from omadigest.core.memory.threads import Threads
from omadigest.core.memory.tree import SummaryTree
from omadigest.core.records.assessment import IDLE
from omadigest.core.records.base import Instant
from omadigest.core.records.episode import Episode, EpisodeKind, Lean, Span
from omadigest.core.records.item import Origin
from omadigest.core.records.vocabulary import Audience

Node: TypeAlias = Episode | Span


def _is_idle(episode: Episode) -> bool:
    """Advertising and bait are remembered among the small talk, and must not reach a model that way."""
    return episode.kind in (EpisodeKind.EVIDENCE, EpisodeKind.CLEARED) and episode.weight == IDLE


class Recall:
    """Threads and the tree are built from permitted episodes alone, so even their shape tells of no other."""

    def __init__(self, episodes: Iterable[Episode], privacy: PrivacyPolicy, audience: Audience) -> None:
        self._episodes = [
            episode
            for episode in episodes
            if privacy.allows(audience, episode.origins) and not _is_idle(episode)
        ]
        self._tree = SummaryTree(self._episodes)
        self._ids = {episode.id for episode in self._episodes}
        self.calls_left = limits.RECALL_CALLS if self._episodes else 0

    def permits(self, episode: Episode) -> bool:
        return episode.id in self._ids

    def origins(self) -> set[Origin]:
        return {origin for episode in self._episodes for origin in episode.origins}

    def cover(self, now: Instant) -> list[Span]:
        return self._tree.cover(now)

    def leanings(self) -> Mapping[str, Lean]:
        return leanings(self._episodes)

    def search(self, words: str, since: Instant | None = None, until: Instant | None = None) -> list[Episode]:
        self.calls_left -= 1
        return search(self._episodes, Query(words, since, until))

    def read_thread(self, subject_id: str) -> list[Episode]:
        self.calls_left -= 1
        return Threads(self._episodes).read(subject_id)[: limits.PAGE_EVENTS]

    def zoom(self, span_id: str) -> list[Span]:
        self.calls_left -= 1
        return self._tree.zoom(span_id)
