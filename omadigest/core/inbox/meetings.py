"""Meetings in the order of their starts, so that a timer never has to look at them all."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterator

from omadigest.core.records.base import Instant
from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import Intent


class Meetings:
    """It ignores any item that is not a meeting with a time."""

    def __init__(self) -> None:
        self._starts: list[tuple[Instant, str]] = []

    def add(self, item: Item) -> None:
        if item.intent is Intent.MEETING and item.event_at is not None:
            insort(self._starts, (item.event_at, item.id))

    def remove(self, item: Item) -> None:
        if item.intent is Intent.MEETING and item.event_at is not None:
            del self._starts[bisect_left(self._starts, (item.event_at, item.id))]

    def between(self, earliest: Instant, latest: Instant) -> Iterator[str]:
        """The ids of those that start then, both ends included."""
        first = bisect_left(self._starts, earliest, key=lambda meeting: meeting[0])
        end = bisect_right(self._starts, latest, key=lambda meeting: meeting[0])
        return (item_id for _, item_id in self._starts[first:end])

    def next_time(self, now: Instant, shift: float) -> Instant | None:
        """The first time to come that is `shift` after a start."""
        index = bisect_right(self._starts, now, key=lambda meeting: meeting[0] + shift)
        return self._starts[index][0] + shift if index < len(self._starts) else None
