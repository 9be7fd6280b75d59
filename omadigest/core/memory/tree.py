"""The summary tree. It is a function of the episodes that an audience may read, so it is never stale.

It is a binary radix tree over time: a node is the episodes whose keys share a prefix. A node's id is that
prefix, so it can still be opened after episodes have come and gone.
"""

import heapq
import re
from bisect import bisect_left
from collections.abc import Iterable

from omadigest.api.errors import NotFoundError
from omadigest.core import limits
from omadigest.core.records.base import Instant
from omadigest.core.records.episode import Episode, EpisodeKind, Span
from omadigest.core.wording import cut, one_line

_SPAN_ID = re.compile(r"span_([0-9a-f]{1,32})-(\d{1,3})")
_TIE_BITS = 48
_HIGHLIGHTS = 3
_HIGHLIGHT_LENGTH = 90


def _key(episode: Episode) -> int:
    # The id's hash orders episodes of the same millisecond.
    return max(0, round(episode.at * 1000)) << _TIE_BITS | int(episode.id.rpartition("_")[2], 16)


class SummaryTree:
    def __init__(self, episodes: Iterable[Episode]) -> None:
        self._episodes = sorted(episodes, key=_key)
        self._keys = [_key(episode) for episode in self._episodes]

    def cover(self, now: Instant) -> list[Span]:
        """All of memory, newest first: small spans for today, and larger ones the further back they lie."""
        if not self._episodes:
            return []
        nodes = [self._by_urge_to_split(0, len(self._episodes), now)]
        while len(nodes) < limits.COVER_NODES and nodes[0][0] < 0:
            _, start, end = heapq.heappop(nodes)
            for half in self._halves(start, end):
                heapq.heappush(nodes, self._by_urge_to_split(*half, now))
        return [self._span(start, end) for _, start, end in sorted(nodes, key=lambda node: -node[1])]

    def zoom(self, span_id: str) -> list[Span]:
        """A span's two halves, the newer first. A single episode has none, and gives itself."""
        start, end = self._find(span_id)
        halves = self._halves(start, end) if end - start > 1 else [(start, end)]
        return [self._span(*half) for half in reversed(halves)]

    def _find(self, span_id: str) -> tuple[int, int]:
        start = end = 0
        if match := _SPAN_ID.fullmatch(span_id):
            prefix, shift = int(match[1], 16), int(match[2])
            start, end = (bisect_left(self._keys, bound << shift) for bound in (prefix, prefix + 1))
        if start == end:
            raise NotFoundError("Memory has no span with that id. List the spans again.")
        return start, end

    def _by_urge_to_split(self, start: int, end: int, now: Instant) -> tuple[float, int, int]:
        age = max(0.0, now - self._episodes[end - 1].at)
        return -(end - start - 1) / (age + limits.DAY / 2), start, end

    def _differing_bits(self, start: int, end: int) -> int:
        return (self._keys[start] ^ self._keys[end - 1]).bit_length()

    def _halves(self, start: int, end: int) -> list[tuple[int, int]]:
        below = self._differing_bits(start, end) - 1
        middle = bisect_left(self._keys, self._keys[end - 1] >> below << below, start, end)
        return [(start, middle), (middle, end)]

    def _span(self, start: int, end: int) -> Span:
        episodes = self._episodes[start:end]
        shift = self._differing_bits(start, end)
        told = _highlights(episodes)
        lines = [one_line(episode.summary.rpartition("\n")[2], _HIGHLIGHT_LENGTH) for episode in told]
        return Span(
            id=f"span_{self._keys[start] >> shift:x}-{shift}",
            start=episodes[0].at,
            end=episodes[-1].at,
            episodes=len(episodes),
            summary=cut("\n".join(lines), limits.SUMMARY_LENGTH) if episodes[1:] else episodes[0].summary,
            origins=tuple(dict.fromkeys(origin for episode in told for origin in episode.origins)),
        )


def _highlights(episodes: list[Episode]) -> list[Episode]:
    """The weightiest, one for each subject."""
    evidence = [episode for episode in episodes if episode.kind is EpisodeKind.EVIDENCE] or episodes
    best: dict[str, Episode] = {}
    for episode in sorted(evidence, key=lambda episode: (episode.weight, episode.at), reverse=True):
        best.setdefault(episode.subject, episode)
    return list(best.values())[:_HIGHLIGHTS]
