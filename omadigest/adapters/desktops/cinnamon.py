"""Cinnamon. It shows one popup at a time, and asks its switch when a popup's turn comes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from omadigest.adapters.bus.notifier import Popup
from omadigest.adapters.desktops.gsettings import DndKey, KeySwitch

_FOLLOWS_IN = 0.3


class Cinnamon(KeySwitch):
    key = "cinnamon"
    only_critical_stays = True
    dnd_key = DndKey(
        "org.cinnamon.desktop.notifications",
        "/org/cinnamon/desktop/notifications/",
        "display-notifications",
        silent_when=False,
    )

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
