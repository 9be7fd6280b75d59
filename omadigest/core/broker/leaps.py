"""What a wrong clock must not do: erase the past, or put what came earlier after what came later."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from omadigest.core import limits
from omadigest.core.clock import local_day
from omadigest.core.config import CurrentConfig
from omadigest.core.entries.ages import closes_at
from omadigest.core.entries.entries import Entries
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.memory.episodes import Memory
from omadigest.core.memory.tallies import Tallies
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import Digest, Entry, EntryEvent, Rest
from omadigest.core.records.episode import Episode
from omadigest.core.records.item import Item
from omadigest.core.records.progress import Leap
from omadigest.core.records.vocabulary import Source
from omadigest.core.state import State

_Citing = TypeVar("_Citing", Entry, Rest)
_TICK = 0.001


class Leaps:
    """A small step of the clock is believed at once, and a leap only when it has lasted."""

    def __init__(
        self,
        state: State,
        config: CurrentConfig,
        inbox: Inbox,
        memory: Memory,
        entries: Entries,
        tallies: Tallies,
        now: Instant,
    ) -> None:
        self._state = state
        self._config = config
        self._inbox = inbox
        self._memory = memory
        self._entries = entries
        self._tallies = tallies
        self.seen = max(_times(state), default=now)

    @property
    def doubted_until(self) -> Instant | None:
        leap = self._state.marks.progress.leap
        return None if leap is None else leap.landed + limits.LEAP_DOUBT

    def notice(self, now: Instant) -> bool:
        """Returns whether the clock that things age by has changed."""
        state = self._state
        leap, step = state.marks.progress.leap, now - self.seen
        self.seen = now
        if leap and abs(now - leap.landed) < limits.LEAP_DOUBT:
            return False
        if leap and (abs(now - leap.left) < abs(now - leap.landed) or 0 < now - leap.landed <= limits.LEAP):
            state.marks.advance(leap=None)
            self._pull_back(now)
        elif step > limits.LEAP or (step < -limits.LEAP_DOUBT and not self._undoes_a_jump(now)):
            state.marks.advance(leap=Leap(left=leap.left if leap else now - step, landed=now))
        elif step < 0:
            self._pull_back(now)
        else:
            return False
        return True

    def _undoes_a_jump(self, now: Instant) -> bool:
        """Whether the clock has come back to where the stored past broke off."""
        times = list(_times(self._state))
        is_in_a_gap = not any(now < time <= now + limits.LEAP_DOUBT for time in times)
        return is_in_a_gap and any(time <= now for time in times)

    def _pull_back(self, now: Instant) -> None:
        state = self._state
        ahead = sorted({time for time in _times(state) if time > now})
        pulled = _Pulled({time: now - _TICK * (len(ahead) - rank) for rank, time in enumerate(ahead)})
        for item in [item for item in state.items.values() if item.last_at > now]:
            self._inbox.update(pulled.item(item))
        for entry in list(state.entries.values()):
            if entry.created_at > now or entry.at > now:
                self._entries.keep(pulled.entry(entry))
            elif closes_at(entry) > now:
                self._entries.move(entry, EntryEvent.CLOCK_CORRECTED, now)
        for digest in [each for each in state.digests.values() if max(each.at, each.read_at or 0) > now]:
            state.digests.put(digest.id, pulled.digest(digest))
        for episode in [episode for episode in state.episodes.values() if episode.at > now]:
            self._memory.keep(pulled.episode(episode))
        for decision in [decision for decision in state.decisions.values() if decision.at > now]:
            state.decisions.put(decision.id, replace(decision, at=pulled(decision.at)))
        self._tallies.pull_back(now)
        today = local_day(now + limits.CLOCK_STEP, self._config().zone)
        for day in [day for day in state.days if day > today]:
            state.days.drop(day)
        if state.marks.progress.heard_until > now:
            state.marks.advance(heard_until=now)
        if (state.marks.progress.forgotten_at or 0) > now:
            state.marks.advance(forgotten_at=now)


def _times(state: State) -> Iterator[Instant]:
    """When each stored thing happened."""
    for item in state.items.values():
        yield from (item.at, item.last_at)
    for entry in state.entries.values():
        yield from (entry.at, entry.created_at)
    for digest in state.digests.values():
        yield from (digest.at, digest.read_at or digest.at)
    yield from (episode.at for episode in state.episodes.values())
    yield from (decision.at for decision in state.decisions.values())


class _Pulled:
    """Gives each time in the future one just before now, in the same order."""

    def __init__(self, times: dict[Instant, Instant]) -> None:
        self._times = times

    def __call__(self, time: Instant) -> Instant:
        return self._times.get(time, time)

    def item(self, item: Item) -> Item:
        moved = replace(item, at=self(item.at), last_at=self(item.last_at))
        shift = item.last_at - moved.last_at
        if item.origin.source is Source.NOTIFICATION and shift > limits.EVENT_AHEAD:
            # "In 5 minutes" was counted from the wrong day.
            return replace(
                moved, event_at=item.event_at and item.event_at - shift, due=item.due and item.due - shift
            )
        return moved

    def entry(self, entry: Entry) -> Entry:
        return replace(self._citing(entry), at=self(entry.at), created_at=self(entry.created_at))

    def digest(self, digest: Digest) -> Digest:
        rest, read_at = tuple(map(self._citing, digest.rest)), digest.read_at and self(digest.read_at)
        return replace(digest, at=self(digest.at), read_at=read_at, rest=rest)

    def episode(self, episode: Episode) -> Episode:
        return replace(episode, at=self(episode.at))

    def _citing(self, row: _Citing) -> _Citing:
        return replace(row, snapshots=tuple(replace(each, at=self(each.at)) for each in row.snapshots))
