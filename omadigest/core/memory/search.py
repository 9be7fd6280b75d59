"""Search over memory. It keeps no index, so there is no second copy of any text to erase."""

from collections.abc import Iterable
from itertools import islice

from omadigest.api.errors import BadInputError, LimitError
from omadigest.core import limits
from omadigest.core.memory.evidence import episode_of
from omadigest.core.memory.threads import newest_first
from omadigest.core.records.base import Instant
from omadigest.core.records.episode import Episode, EpisodeKind
from omadigest.core.records.item import Item
from omadigest.core.text.tokens import fold

_ENDINGS = ("ures", "ure", "ing", "ed", "es", "s")
_SHORTEST_STEM = 4


def _stem(word: str) -> str:
    """So that "failure" finds "failed"."""
    for ending in _ENDINGS:
        if word.endswith(ending) and len(word) - len(ending) >= _SHORTEST_STEM:
            return word.removesuffix(ending)
    return word


class Query:
    """Words that must all occur, in any case, with or without accents. No character has a special meaning."""

    def __init__(
        self,
        text: str,
        since: Instant | None = None,
        until: Instant | None = None,
        *,
        may_be_empty: bool = False,
    ) -> None:
        if len(text) > limits.SEARCH_LENGTH:
            raise LimitError(f"A search takes at most {limits.SEARCH_LENGTH} characters.")
        self._words = [_stem(word.strip("\"'“”") or word) for word in fold(text).split()]
        if not (self._words or may_be_empty):
            raise BadInputError("Give at least one word to search for.")
        self._since, self._until = since, until

    def finds(self, at: Instant, *texts: str) -> bool:
        if (self._since is not None and at < self._since) or (self._until is not None and at > self._until):
            return False
        text = fold("\n".join(texts)) if self._words else ""
        return all(word in text for word in self._words)


def search(episodes: Iterable[Episode], query: Query) -> list[Episode]:
    """Evidence first, since a digest or an alert only repeats it. Newest first within each."""
    found = newest_first(episode for episode in episodes if query.finds(episode.at, *texts_of(episode)))
    return sorted(found, key=lambda episode: episode.kind is not EpisodeKind.EVIDENCE)[
        : limits.SEARCH_RESULTS
    ]


def texts_of(episode: Episode) -> tuple[str, ...]:
    apps = (origin.label for origin in episode.origins)
    failure = "failure" if episode.failures else ""
    return episode.label, episode.summary, episode.intent or "", failure, *episode.entities, *apps


def search_with_items(episodes: Iterable[Episode], items: Iterable[Item], query: Query) -> list[Episode]:
    """Episodes only summarise, so these items are searched too. Such a find has its item's id."""
    found = search(episodes, query)
    covered = {source for episode in found for source in episode.sources}
    fitting = (
        item for item in items if item.id not in covered and query.finds(item.at, item.title, item.body)
    )
    return found + [episode_of(item, item.id) for item in islice(fitting, limits.SEARCH_RESULTS - len(found))]
