"""Hearing every notification once, beside the user's own server."""

from collections.abc import AsyncIterator
from typing import Self

from omadigest.adapters.bus import routes
from omadigest.adapters.bus.connection import Connection
from omadigest.adapters.bus.tap import Tap
from omadigest.core.records.arrival import Notification


class Monitor:
    def __init__(self, tap: Tap, ours: str) -> None:
        self._tap = tap
        self._ours = ours

    @classmethod
    async def open(cls, ours: Connection) -> Self:
        """Listen on the bus of our connection. What that connection sends itself is not heard."""
        return cls(await Tap.open(ours.address, routes.RULES, routes.SERVERS), ours.unique_name)

    async def notifications(self) -> AsyncIterator[Notification]:
        """Ends when the bus closes the connection."""
        async for frame in self._tap.frames():
            if frame.sender != self._ours and (notification := routes.read(frame, self._tap.owners)):
                yield notification

    def close(self) -> None:
        self._tap.close()
