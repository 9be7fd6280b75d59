"""Feeds the broker what crosses the bus, and at start what the server's history has."""

import asyncio
from contextlib import closing

from omadigest.adapters.bus.connection import BUS, Connection
from omadigest.adapters.bus.monitor import Monitor
from omadigest.adapters.bus.notifier import APP_NAME
from omadigest.adapters.desktops.server import Server
from omadigest.adapters.failures import contained
from omadigest.api.errors import OmaDigestError
from omadigest.core import limits
from omadigest.daemon.runtime import Runtime
from omadigest.daemon.services.alerts import AlertService
from omadigest.daemon.services.base import Service
from omadigest.daemon.services.quiet import QuietService


class ListenerService(Service):
    _task: asyncio.Task[None] | None = None

    def __init__(self, runtime: Runtime, quiet: QuietService, alerts: AlertService) -> None:
        super().__init__(runtime)
        self._quiet = quiet
        self._alerts = alerts

    async def start(self) -> None:
        if bus := self.runtime.bus:
            self._task = self.runtime.spawn(self._listen(bus, await Monitor.open(bus)))
            if self._quiet.server:
                await self._import_history(self._quiet.server)
            await self._quiet.listener_is_up()

    async def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def _import_history(self, server: Server) -> None:
        with contained("Reading the server's history"):  # Another version may have another layout.
            # History does not know connections, so here our own popups can only be known by name.
            theirs = [entry for entry in await server.history() if entry.app_name != APP_NAME]
            self.broker.import_history(theirs[-limits.HISTORY_ITEMS :], self.runtime.now())

    async def _listen(self, bus: Connection, monitor: Monitor) -> None:
        while True:
            with contained("The listener"), closing(monitor):
                await self._take_in(monitor)
            try:
                await bus.call(BUS, "GetId", within=None)
            except OmaDigestError:
                return  # The session is ending, and the mode is kept for the next one.
            monitor = await self._recover(bus)

    async def _take_in(self, monitor: Monitor) -> None:
        async for notification in monitor.notifications():
            await self._quiet.heard()
            with contained("Reading a notification"):
                self.broker.receive(notification, self.runtime.now())
            self.runtime.soon()

    async def _recover(self, bus: Connection) -> Monitor:
        problems = self.runtime.problems
        problems["listener"] = "The bus cut OmaDigest's listener off. It keeps trying to listen again."
        if ended := self._quiet.listener_is_down():
            self.runtime.spawn(self._alerts.say("Popups are back on", ended))
        while True:
            await asyncio.sleep(limits.LISTENER_RETRY)
            try:
                monitor = await Monitor.open(bus)
            except OmaDigestError:
                continue
            del problems["listener"]
            await self._quiet.listener_is_up()
            return monitor
