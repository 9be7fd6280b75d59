"""Servers whose do-not-disturb hides every popup, so it is lifted for a moment for each of ours."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from omadigest.adapters.bus.connection import Connection
from omadigest.adapters.desktops.server import Capabilities, Server, Wishes


class AbsoluteSwitch(Server):
    can = Capabilities(read_dnd=True, watch_dnd=True, hold=True, break_through=True)
    shared_switch = True
    saved = True
    caveats = (
        "This desktop's do-not-disturb hides everything, so OmaDigest lifts it for a moment to show "
        "an alert or a copy. Another app's popup that comes just then shows too.",
    )

    def __init__(self, connection: Connection, label: str = "") -> None:
        super().__init__(connection, label)
        self._holding = False
        # Nobody may see the switch while it is lifted, or that would look like the user ending the mode.
        self._turn = asyncio.Lock()

    async def is_on(self) -> bool:
        raise NotImplementedError

    async def turn(self, on: bool) -> None:
        raise NotImplementedError

    async def caught_up(self) -> None:
        """Wait until the server goes by the switch as it is now."""

    async def dnd(self, wishes: Wishes) -> bool:
        async with self._turn:
            return await self.is_on()

    async def hold(self, wishes: Wishes) -> None:
        async with self._turn:
            await self.turn(True)
            self._holding = True
            await self.caught_up()

    async def release(self) -> None:
        async with self._turn:
            self._holding = False
            await self.turn(False)

    @asynccontextmanager
    async def opening(self) -> AsyncIterator[None]:
        async with self._turn:
            lifts = self._holding and await self.is_on()
            try:
                if lifts:
                    await self.turn(False)
                await self.caught_up()
                yield
            finally:
                if lifts:
                    await self.turn(True)
