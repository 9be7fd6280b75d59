"""Search with filters. They ask about single notifications, so those are the results while they last."""

from collections.abc import Iterator
from dataclasses import field, replace
from itertools import islice

from omadigest.core import limits
from omadigest.core.config import Config
from omadigest.core.memory.evidence import episode_of
from omadigest.core.memory.search import Query, texts_of
from omadigest.core.memory.threads import newest_first
from omadigest.core.records.assessment import NEEDS_YOU
from omadigest.core.records.base import record
from omadigest.core.records.digest import Entry
from omadigest.core.records.episode import Episode, EpisodeKind
from omadigest.core.records.item import Item, Origin, Standing
from omadigest.core.rules.conditions import name_words
from omadigest.core.state import State


@record
class Sieve:
    app: str = ""
    """Its id or its label."""
    author: str = field(default="", repr=False)
    needs_me: bool = False


class _Sifter:
    def __init__(self, sieve: Sieve, query: Query, config: Config) -> None:
        self._sieve = sieve
        self._query = query
        self._policy = config.privacy
        self._app = config.profiles.app_id(sieve.app) if sieve.app else ""
        self._author = name_words(sieve.author)

    def _is_from(self, *origins: Origin) -> bool:
        label = self._sieve.app.casefold()
        return not self._app or any(
            origin.label.casefold() == label or self._policy.identity(origin).answers_to(self._app)
            for origin in origins
        )

    def _is_by(self, author: str) -> bool:
        """Whole words, so "Okafor" and "Mira" find Mira Okafor, but not Miranda."""
        return set(self._author) <= set(name_words(author))

    def items(self, items: list[Item]) -> Iterator[Episode]:
        origins = set(filter(self._is_from, {item.origin for item in items}))
        for item in items:
            is_needed = item.needs_user and item.standing is not Standing.MUTED
            texts = (item.title, item.body, item.intent or "", item.origin.label, *item.entities)
            if (
                item.origin in origins
                and (is_needed or not self._sieve.needs_me)
                and self._is_by(item.author)
                and self._query.finds(item.at, *texts)
            ):
                yield replace(episode_of(item, item.id), count=item.repeats)

    def entries(self, entries: list[Entry]) -> Iterator[Episode]:
        for entry in entries:
            sources = (text for each in entry.snapshots for text in (each.title, each.body))
            if (
                (entry.needs_you or not self._sieve.needs_me)
                and self._is_by(entry.author)
                and self._is_from(*entry.origins)
                and self._query.finds(entry.at, entry.headline, entry.detail, *entry.app_labels, *sources)
            ):
                yield Episode(
                    id=entry.id,
                    at=entry.at,
                    kind=EpisodeKind.EVIDENCE,
                    subject=entry.subjects[0],
                    label=entry.label,
                    summary=entry.headline,
                    sources=entry.sources,
                    origins=entry.origins,
                    intent=entry.intent,
                    count=entry.count,
                    digest=entry.digest,
                )

    def episodes(self, episodes: list[Episode]) -> Iterator[Episode]:
        for episode in episodes:
            # An episode knows its authors only by how its lines begin.
            lines = (line.partition(": ") for line in episode.summary.splitlines())
            own = [f"{who}{mark}{said}" for who, mark, said in lines if self._is_by(who if mark else "")]
            theirs = replace(episode, summary="\n".join(own))
            if (
                own
                and (episode.weight >= NEEDS_YOU or not self._sieve.needs_me)
                and self._is_from(*episode.origins)
                and self._query.finds(episode.at, *texts_of(theirs))
            ):
                yield theirs


def sift(state: State, config: Config, sieve: Sieve, query: Query) -> list[Episode]:
    """Newest first. For what has aged out, its entry stands in, or else its episode."""
    sifter, items = _Sifter(sieve, query, config), state.items
    newest = sorted((item for item in items.values() if item.group), key=lambda item: -item.at)
    found = list(islice(sifter.items(newest), limits.PAGE_EVENTS + 1))
    old_entries = [each for each in state.entries.values() if not items.among(each.asks or each.sources)]
    # A retold entry repeats the one before it.
    told = {each.sources[-1]: each for each in sifter.entries(old_entries)}.values()
    cited = {source for each in told for source in each.sources}
    if sieve.needs_me:
        # An entry has the user's corrections, and an episode only the first judgement.
        cited.update(source for each in old_entries for source in each.sources)
    old_episodes = [
        each
        for each in state.episodes.values()
        if each.kind is EpisodeKind.EVIDENCE
        and not items.among(each.sources)
        and cited.isdisjoint(each.sources)
    ]
    return newest_first([*found, *told, *sifter.episodes(old_episodes)])
