"""Corrections whose place a later one took. They are kept for undo, and like its steps are never stored."""

from collections import deque
from collections.abc import Callable, Iterable

from omadigest.core import limits
from omadigest.core.records.people import Correction
from omadigest.core.state import Table


class Displaced:
    def __init__(self, table: Table[Correction]) -> None:
        self._table = table
        self._steps: deque[tuple[str, list[Correction]]] = deque(maxlen=limits.CORRECTIONS)
        """Newest first, since a later correction may get the id of one that it displaces."""

    def note(self, correction: Correction, before: Iterable[Correction]) -> None:
        """`before` is what the table held until it came."""
        gone = [each for each in before if self._table.get(each.id) is not each]
        self._steps.appendleft((correction.id, gone))

    def put_back(self, correction_id: str) -> None:
        """After the correction that displaced them has been undone."""
        if step := next((each for each in self._steps if each[0] == correction_id), None):
            self._steps.remove(step)
            for earlier in step[1]:
                self._table.put(earlier.id, earlier)

    def forget(self, doomed: Callable[[Correction], bool]) -> None:
        for _, gone in self._steps:
            gone[:] = [each for each in gone if not doomed(each)]
