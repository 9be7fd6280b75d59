"""Feeds the broker what crosses the bus, and at start what the server's history has."""

import asyncio
import time
from contextlib import closing

from omadigest.adapters.bus.connection import BUS, Connection
from omadigest.adapters.bus.monitor import Monitor
from omadigest.adapters.bus.notifier import APP_NAME
from omadigest.adapters.bus.popups import Arrived, Befell
from omadigest.adapters.desktops.server import Server
from omadigest.adapters.failures import contained, log_failure
from omadigest.api.errors import OmaDigestError
from omadigest.core import limits
from omadigest.daemon.runtime import Runtime
from omadigest.daemon.services.alerts import AlertService
from omadigest.daemon.services.backlog import Backlog
from omadigest.daemon.services.base import Service
from omadigest.daemon.services.muting import MutingService
from omadigest.daemon.services.popups import PopupService
from omadigest.daemon.services.quiet import QuietService


class ListenerService(Service):
    _task: asyncio.Task[None] | None = None

    def __init__(
        self,
        runtime: Runtime,
        quiet: QuietService,
        alerts: AlertService,
        popups: PopupService,
        muting: MutingService,
    ) -> None:
        super().__init__(runtime)
        self._quiet = quiet
        self.backlog = Backlog()
        quiet.tell = lambda told: runtime.spawn(alerts.say("Popups are back on", told))
        self._popups = popups
        self._muting = muting

    async def start(self) -> None:
        if bus := self.runtime.bus:
            self._task = self.runtime.spawn(self._listen(bus, await Monitor.open(bus)))
            self.runtime.spawn(self._read_all())
            if self._quiet.server:
                await self._import_history(self._quiet.server)
            await self._quiet.listener_is_up()

    async def stop(self) -> None:
        if self._task:
            self._task.cancel()
        deadline = time.monotonic() + limits.BACKLOG_AT_EXIT
        while self.backlog and time.monotonic() < deadline:
            self._read_next()

    async def _import_history(self, server: Server) -> None:
        with contained("Reading the server's history"):  # Another version may have another layout.
            # History does not know connections, so here our own popups can only be known by name.
            theirs = [entry for entry in await server.history() if entry.app_name != APP_NAME]
            self.broker.import_history(theirs[-limits.HISTORY_ITEMS :], self.runtime.now())

    async def _listen(self, bus: Connection, monitor: Monitor) -> None:
        while True:
            with contained("The listener"), closing(monitor):
                async for event in monitor.events(self._popups.follower):
                    await self._hear(event)
            try:
                await bus.call(BUS, "GetId", within=None)
            except OmaDigestError:
                return  # The session is ending, and the mode is kept for the next one.
            monitor = await self._recover(bus)

    async def _hear(self, event: Arrived | Befell) -> None:
        with contained("Following a popup"):
            if isinstance(event, Befell):
                self._popups.befell(event)
            else:
                self._quiet.note(event)
                self._muting.heard(event)
        if isinstance(event, Arrived):
            await self.backlog.put(event)

    async def _read_all(self) -> None:
        while True:
            await self.backlog.ready()
            await self._quiet.heard()
            if self.backlog:
                self._read_next()

    def _read_next(self) -> None:
        try:
            event = self.backlog.take()
            self._popups.arrived(event, self.broker.receive(event.notification, self.runtime.now()))
        except Exception as error:
            log_failure("Reading a notification", error)
            self._quiet.give_up("it could not read a notification; look in your notification history")
        self.runtime.soon()

    async def _recover(self, bus: Connection) -> Monitor:
        self._popups.follower.forget_text()  # They may close unheard.
        problems = self.runtime.problems
        problems["listener"] = "The bus cut OmaDigest's listener off. It keeps trying to listen again."
        self._quiet.listener_is_down()
        while True:
            await asyncio.sleep(limits.LISTENER_RETRY)
            try:
                monitor = await Monitor.open(bus)
            except OmaDigestError:
                continue
            del problems["listener"]
            await self._quiet.listener_is_up()
            return monitor
