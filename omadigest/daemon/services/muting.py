"""Closing muted popups as they appear. While that is switched off, nothing here runs."""

import asyncio
from contextlib import closing, suppress

from omadigest.adapters.bus.connection import Connection
from omadigest.adapters.desktops.screen import Screen
from omadigest.adapters.failures import contained
from omadigest.api.errors import OmaDigestError
from omadigest.core import limits
from omadigest.daemon.runtime import Runtime
from omadigest.daemon.services.base import Service
from omadigest.daemon.services.quiet import QuietService


class MutingService(Service):
    _following: asyncio.Task[None] | None = None

    def __init__(self, runtime: Runtime, quiet: QuietService) -> None:
        super().__init__(runtime)
        self._quiet = quiet

    async def start(self) -> None:
        self.reconfigured()

    def reconfigured(self) -> None:
        is_on = self.broker.config.settings.quiet.close_muted
        if is_on and self._following is None and self.runtime.bus:
            self._following = self.runtime.spawn(self._follow(self.runtime.bus))
        elif self._following and not is_on:
            self._following.cancel()
            self._following = None

    async def _follow(self, bus: Connection) -> None:
        while True:
            with contained("Closing muted popups"):
                screen = await Screen.open(
                    bus, lambda shown: self.broker.closes_popup(shown, self.runtime.now())
                )
                with closing(screen):
                    async for popup in screen.appearing():
                        await self._close(popup)
            await asyncio.sleep(limits.LISTENER_RETRY)

    async def _close(self, popup: int) -> None:
        if (server := self._quiet.server) and server.can.clear:
            with suppress(OmaDigestError):  # Its app may have closed it first.
                await server.close(popup)
