"""The popups that came during a hold, for servers on which some must be closed. Their text is not kept."""

import asyncio
from collections.abc import Callable

from omadigest.adapters.bus.connection import TIMEOUT, CallError, Connection
from omadigest.adapters.bus.names import NOTIFICATIONS
from omadigest.adapters.desktops.screen import Screen, wordless
from omadigest.core import limits
from omadigest.core.records.arrival import Notification


class Trail:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._following: tuple[Screen, asyncio.Task[None]] | None = None

    async def start(self, wanted: Callable[[Notification], bool]) -> None:
        """Doing it again is harmless."""
        if self._following is None:
            screen = await Screen.open(self._connection, wanted, keeps_words=False)
            self._following = screen, asyncio.create_task(screen.follow())

    def stop(self) -> None:
        if self._following:
            screen, task = self._following
            task.cancel()
            screen.close()
            self._following = None

    async def close_all(self) -> None:
        await self._close(lambda _popup: True)

    async def close(self, notification: Notification) -> None:
        await self._close(lambda popup: popup == wordless(notification))

    async def _close(self, fits: Callable[[Notification], bool]) -> None:
        """A failure is passed over, since it must not keep a hold from ending."""
        if self._following is None:
            return
        screen, _ = self._following
        await asyncio.sleep(limits.CLEARING_PAUSE)  # It listens on another connection, which may lag.
        for number in [number for number, popup in screen.popups.items() if fits(popup)]:
            try:
                await self._connection.call(NOTIFICATIONS, "CloseNotification", "u", number)
            except CallError as error:
                if error.name == TIMEOUT:
                    return
