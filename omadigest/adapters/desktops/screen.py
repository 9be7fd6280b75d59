"""Which popups are still up. Most servers do not list them, so we follow the ids that they hand out."""

from collections.abc import AsyncIterator, Callable
from typing import Self, TypeVar

from omadigest.adapters.bus import routes
from omadigest.adapters.bus.connection import Connection
from omadigest.adapters.bus.frames import RETURN, SIGNAL, Frame
from omadigest.adapters.bus.names import NOTIFICATIONS
from omadigest.adapters.bus.tap import Tap
from omadigest.core import limits
from omadigest.core.records.arrival import Notification

_Key = TypeVar("_Key")
_MOST_WORDLESS = 1000
"""As many as Plasma keeps."""
_RULES = (
    f"type='method_call',interface='{NOTIFICATIONS.interface}',member='Notify'",
    f"type='method_return',sender='{NOTIFICATIONS.name}'",
    f"type='signal',sender='{NOTIFICATIONS.name}',member='NotificationClosed'",
)


class Screen:
    def __init__(
        self, tap: Tap, ours: str, may_keep: Callable[[Notification], bool], keeps_words: bool
    ) -> None:
        self._keeps_words = keeps_words
        self._tap = tap
        self._ours = ours
        self._may_keep = may_keep
        self._server = ""
        self._asked: dict[tuple[str, int], Notification] = {}
        self._popups: dict[int, Notification] = {}

    @classmethod
    async def open(
        cls, ours: Connection, may_keep: Callable[[Notification], bool], *, keeps_words: bool = True
    ) -> Self:
        tap = await Tap.open(ours.address, _RULES, routes.SERVERS)
        return cls(tap, ours.unique_name, may_keep, keeps_words)

    @property
    def popups(self) -> dict[int, Notification]:
        return dict(self._popups) if self._server == self._tap.owners[NOTIFICATIONS.name] else {}

    async def follow(self) -> None:
        async for frame in self._tap.frames():
            self._see(frame)

    async def appearing(self) -> AsyncIterator[int]:
        """Follows, and gives each popup that it keeps as soon as the server has named it."""
        async for frame in self._tap.frames():
            is_kept = frame.kind == RETURN and (frame.destination, frame.reply_serial) in self._asked
            self._see(frame)
            if is_kept and frame.signature == "u":
                yield frame.body[0]

    def close(self) -> None:
        self._tap.close()

    def _see(self, frame: Frame) -> None:
        if frame.kind == SIGNAL and frame.signature == "uu":
            self._popups.pop(frame.body[0], None)
        elif frame.kind == RETURN and frame.signature == "u":
            # The next server gives the same ids to other popups.
            self._popups, self._server = self.popups, frame.sender
            if asked := self._asked.pop((frame.destination, frame.reply_serial), None):
                self._keep(self._popups, frame.body[0], asked)
        elif notification := routes.read(frame, self._tap.owners):
            self._popups.pop(frame.body[1], None)
            if frame.sender != self._ours and self._may_keep(notification):
                kept = notification if self._keeps_words else wordless(notification)
                self._keep(self._asked, (frame.sender, frame.serial), kept)

    def _keep(self, kept: dict[_Key, Notification], key: _Key, notification: Notification) -> None:
        kept[key] = notification
        if len(kept) > (limits.LIVE_POPUPS if self._keeps_words else _MOST_WORDLESS):
            del kept[next(iter(kept))]


def wordless(popup: Notification) -> Notification:
    """A stand-in that is equal for popups that say the same."""
    return Notification(app_name="", summary=str(hash((popup.app_name, popup.summary, popup.body))))
