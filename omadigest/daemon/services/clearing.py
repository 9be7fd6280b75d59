"""Clearing distractions from the screen. While that is switched off, nothing here runs."""

import asyncio
from contextlib import suppress

from omadigest.adapters.bus.popups import PopupFollower
from omadigest.adapters.desktops.server import Server
from omadigest.adapters.failures import contained
from omadigest.api.errors import OmaDigestError, OutOfReachError
from omadigest.core import limits
from omadigest.core.effects import ModeChanged
from omadigest.core.quiet.clearing import Distraction, may_read, next_distraction
from omadigest.core.records.arrival import Notification
from omadigest.core.records.vocabulary import Mode
from omadigest.daemon.runtime import Runtime
from omadigest.daemon.services.base import Service
from omadigest.daemon.services.quiet import QuietService


class ClearingService(Service):
    _server: Server | None = None

    def __init__(self, runtime: Runtime, quiet: QuietService, follower: PopupFollower) -> None:
        super().__init__(runtime)
        self._quiet = quiet
        self._follower = follower

    async def start(self) -> None:
        self._tried: set[int] = set()
        self._turn = asyncio.Lock()
        self.runtime.on(ModeChanged, lambda change: self.sweep_if_on() if change.mode is Mode.FOCUS else None)
        self._follower.keeps_text = lambda shown: self._is_on and may_read(shown, self.broker.config)

    @property
    def _is_on(self) -> bool:
        return self.broker.config.settings.quiet.clear_distractions

    def reconfigured(self) -> None:
        if not self._is_on:
            self._follower.forget_text()

    async def sweep_if_on(self) -> None:
        if self._is_on:
            # An alert may be waiting on this. Nobody asked for it, so there is nobody to tell of a refusal.
            with contained("Clearing distractions"), suppress(OmaDigestError):
                await self.sweep()

    async def sweep(self) -> int:
        """Returns how many popups it cleared."""
        server = self._quiet.server
        if not self._is_on:
            raise OmaDigestError(
                "Clearing distractions is off. Turn it on in Settings, "
                "or with `omadigest settings set quiet.clear_distractions true`."
            )
        if server and not server.can.clear:
            raise OutOfReachError(f"{server.label} does not let OmaDigest close another app's popups.")
        async with self._turn:
            return await self._pass(server) if server else 0

    async def _pass(self, server: Server) -> int:
        popups = await self._popups(server)
        self._tried = self._tried & popups.keys() if server is self._server else set()
        self._server, cleared = server, 0
        for _ in range(limits.CLEARED_PER_PASS):
            found = next_distraction(popups, self._tried, self.broker.config, self.runtime.now())
            if found is None:
                break
            self._tried.add(found.popup)
            shown = popups[found.popup]
            await self._clear(server, found)
            popups = await self._popups(server)
            if found.popup not in popups:
                cleared += 1
                if may_read(shown, self.broker.config):  # Its app may have been tightened meanwhile.
                    self.broker.cleared(found.item, self.runtime.now())
        return cleared

    async def _clear(self, server: Server, found: Distraction) -> None:
        if found.declining is not None and server.can.press:
            with suppress(OmaDigestError):  # Closing it promises even less.
                await server.press(found.popup, found.declining)
        with suppress(OmaDigestError):  # Its app may have closed it first.
            await server.close(found.popup)

    async def _popups(self, server: Server) -> dict[int, Notification]:
        """What is up now. The monitor has another connection, which needs a moment to catch up."""
        await asyncio.sleep(limits.CLEARING_PAUSE)
        followed = self._follower.on_screen()
        listed = await server.popups()
        # What we followed has all its hints, and the server's own list may lack those that name the app.
        return (
            followed if listed is None else {popup: followed[popup] for popup in listed if popup in followed}
        )
