"""The popups that came during a hold, for servers on which some must be closed. Their text is not kept."""

import asyncio
from collections import deque
from collections.abc import Callable

from omadigest.adapters.bus.connection import TIMEOUT, CallError, Connection
from omadigest.adapters.bus.names import NOTIFICATIONS
from omadigest.adapters.bus.popups import Arrived, FollowedPopup
from omadigest.core import limits
from omadigest.core.records.arrival import Notification


class Trail:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._wanted: Callable[[Notification], bool] | None = None
        self._popups: deque[tuple[FollowedPopup, int]] = deque(maxlen=limits.FOLLOWED_POPUPS)

    def start(self, wanted: Callable[[Notification], bool]) -> None:
        self._wanted = wanted

    def stop(self) -> None:
        self._wanted = None
        self._popups.clear()

    def note(self, arrived: Arrived) -> None:
        if self._wanted and self._wanted(arrived.notification):
            self._popups.append((arrived.popup, _fingerprint(arrived.notification)))

    async def close_all(self) -> None:
        await self._close(None)

    async def close(self, notification: Notification) -> None:
        await self._close(_fingerprint(notification))

    async def _close(self, only: int | None) -> None:
        """A failure is passed over, since it must not keep a hold from ending."""
        if self._wanted is None:
            return
        await asyncio.sleep(limits.CLEARING_PAUSE)  # The monitor has another connection, which may lag.
        for number in [popup.number for popup, said in self._popups if popup.number and only in (None, said)]:
            try:
                await self._connection.call(NOTIFICATIONS, "CloseNotification", "u", number)
            except CallError as error:
                if error.name == TIMEOUT:
                    return


def _fingerprint(popup: Notification) -> int:
    return hash((popup.app_name, popup.summary, popup.body))
