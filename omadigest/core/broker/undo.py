"""The user's last few steps, each with the way to take it back. A step holds ids, never text."""

from collections import deque
from collections.abc import Callable
from typing import TypeAlias

from omadigest.api.errors import BadInputError
from omadigest.core import limits
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import Entry

TakeBack: TypeAlias = Callable[[Instant], list[Entry]]
"""Returns the entries that it changed."""


class UndoStack:
    def __init__(self) -> None:
        self._steps: deque[TakeBack] = deque(maxlen=limits.UNDO_STEPS)

    def __len__(self) -> int:
        return len(self._steps)

    def push(self, step: TakeBack) -> None:
        self._steps.append(step)

    def undo(self, now: Instant) -> list[Entry]:
        if not self._steps:
            raise BadInputError("There is nothing to undo. `omadigest open --all` lists what was handled.")
        return self._steps.pop()(now)
