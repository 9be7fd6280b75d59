"""The user's last few steps, each with the way to take it back. A step holds ids, never text."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from omadigest.api.errors import BadInputError
from omadigest.core import limits
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import Entry

TakeBack: TypeAlias = Callable[[Instant], list[Entry]]
"""Returns the entries that it changed."""


class TakenBack(NamedTuple):
    step: str
    entries: list[Entry]


class UndoStack:
    def __init__(self) -> None:
        self._steps: deque[tuple[str, TakeBack, Callable[[], bool]]] = deque(maxlen=limits.UNDO_STEPS)

    def __len__(self) -> int:
        return len(self._steps)

    def push(self, name: str, take_back: TakeBack, stands: Callable[[], bool] = lambda: True) -> None:
        """A step that no longer `stands` was taken back some other way, and is passed over."""
        self._steps.append((name, take_back, stands))

    def undo(self, now: Instant) -> TakenBack:
        while self._steps:
            name, take_back, stands = self._steps.pop()
            if stands():
                return TakenBack(name, take_back(now))
        raise BadInputError("There is nothing to undo. `omadigest open --all` lists what was handled.")
