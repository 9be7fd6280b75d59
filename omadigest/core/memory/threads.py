"""Threads: episodes that share a subject, an entity or a source."""

from collections import defaultdict
from collections.abc import Iterable

from omadigest.core.groups.subjects import subject_id
from omadigest.core.records.episode import Episode


def newest_first(episodes: Iterable[Episode]) -> list[Episode]:
    return sorted(episodes, key=lambda episode: (episode.at, episode.id), reverse=True)


class Threads:
    """A thread's id is the id of its oldest subject. The id of any other of its subjects finds it too."""

    def __init__(self, episodes: Iterable[Episode]) -> None:
        ordered = newest_first(episodes)[::-1]
        # A digest cites many subjects, and would tie them all together.
        self._digests = [episode for episode in ordered if not episode.subject]
        told = [episode for episode in ordered if episode.subject]
        self._parent: dict[str, str] = {}
        for episode in told:
            for key in (*episode.entities, *episode.sources):
                self._parent[self._root(key)] = self._root(episode.subject)

        self._members: defaultdict[str, list[Episode]] = defaultdict(list)
        self._thread_of: dict[str, str] = {}
        ids: dict[str, str] = {}
        for episode in told:
            own = subject_id(episode.subject)
            thread = self._thread_of[own] = ids.setdefault(self._root(episode.subject), own)
            self._members[thread].append(episode)

    def _root(self, key: str) -> str:
        root = key
        while (parent := self._parent.get(root, root)) != root:
            root = parent
        self._parent[key] = root
        return root

    def thread_of(self, subject: str) -> str | None:
        """Takes a subject's id."""
        return self._thread_of.get(subject)

    def size(self, thread: str | None) -> int:
        return len(self._members.get(thread or "", ()))

    def read(self, subject: str) -> list[Episode]:
        """The thread of a subject's id, newest first, with the digests that told of it."""
        members = self._members.get(self.thread_of(subject) or "", [])
        sources = {source for episode in members for source in episode.sources}
        citing = (digest for digest in self._digests if not sources.isdisjoint(digest.sources))
        return newest_first([*members, *citing])
