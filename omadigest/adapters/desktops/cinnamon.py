"""Cinnamon. It shows one popup at a time, and asks its switch when a popup's turn comes."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace

from omadigest.adapters.bus.connection import Stop
from omadigest.adapters.bus.notifier import Popup
from omadigest.adapters.desktops.absolute import AbsoluteSwitch
from omadigest.adapters.desktops.gsettings import DndKey

_KEY = DndKey(
    "org.cinnamon.desktop.notifications",
    "/org/cinnamon/desktop/notifications/",
    "display-notifications",
    silent_when=False,
)
_FOLLOWS_IN = 0.3


class Cinnamon(AbsoluteSwitch):
    key = "cinnamon"
    only_critical_stays = True

    async def is_on(self) -> bool:
        return await _KEY.is_on()

    async def turn(self, on: bool) -> None:
        await _KEY.turn(on)

    async def watch(self, changed: Callable[[], None]) -> list[Stop]:
        return [_KEY.watch(self.connection, changed)]

    async def caught_up(self) -> None:
        await asyncio.sleep(_FOLLOWS_IN)

    @asynccontextmanager
    async def opening(self) -> AsyncIterator[None]:
        async with super().opening():
            yield
            await self.caught_up()  # It answers the call before it draws the popup.

    def fitted(self, popup: Popup, *, holding: bool) -> Popup:
        """One that had to wait would find the switch on again. So ours go first, and replace each other."""
        popup = super().fitted(popup, holding=holding)
        return replace(popup, critical=True, slot=self.key) if holding else popup
