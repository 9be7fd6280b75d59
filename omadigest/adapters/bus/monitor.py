"""Hearing every notification once, and what becomes of it, beside the user's own server."""

from collections.abc import AsyncIterator
from typing import Self

from omadigest.adapters.bus import popups, routes
from omadigest.adapters.bus.connection import Connection
from omadigest.adapters.bus.names import NOTIFICATIONS
from omadigest.adapters.bus.popups import Arrived, Befell, PopupFollower
from omadigest.adapters.bus.tap import Tap


class Monitor:
    def __init__(self, tap: Tap, ours: str) -> None:
        self._tap = tap
        self._ours = ours

    @classmethod
    async def open(cls, ours: Connection) -> Self:
        """Listen on the bus of our connection. What that connection sends itself is not heard."""
        rules, names = (*routes.RULES, *popups.RULES), (*routes.SERVERS, routes.GTK)
        return cls(await Tap.open(ours.address, rules, names), ours.unique_name)

    async def events(self, follower: PopupFollower) -> AsyncIterator[Arrived | Befell]:
        """Ends when the bus closes the connection."""
        owners = self._tap.owners
        async for frame in self._tap.frames():
            follower.served_by(owners[NOTIFICATIONS.name])
            if frame.sender != self._ours and (event := follower.see(frame, owners)):
                yield event

    def close(self) -> None:
        self._tap.close()
