"""Tells the broker what the user is busy with, and whether quiet may start by itself."""

import asyncio
from contextlib import suppress

from omadigest.adapters.capture.pipewire import PipeWire
from omadigest.api.errors import OmaDigestError
from omadigest.core.records.busy import Capture
from omadigest.core.records.vocabulary import Source
from omadigest.daemon.runtime import Runtime
from omadigest.daemon.services.alerts import AlertService
from omadigest.daemon.services.base import Service
from omadigest.daemon.services.quiet import QuietService


class AutomaticService(Service):
    def __init__(self, runtime: Runtime, quiet: QuietService, alerts: AlertService) -> None:
        super().__init__(runtime)
        self._quiet = quiet
        self._alerts = alerts
        self._pipewire: PipeWire | None = None
        self._following: asyncio.Task[None] | None = None
        self._capture: Capture | None = None
        self._in_doubt = asyncio.Event()
        self.unprepared = ""
        """The server whose config must change first."""

    async def start(self) -> None:
        self._quiet.on_report.append(self._in_doubt.set)
        await self.check()
        self.runtime.spawn(self._keep_checking())
        self._watch()

    def reconfigured(self) -> None:
        self._in_doubt.set()
        self._watch()

    def problems(self, how_to_allow: str = "") -> list[str]:
        config, problems = self.broker.config, []
        auto = config.settings.quiet.auto
        if self.unprepared:
            problems.append(
                f"Quiet cannot start by itself until {self.unprepared}'s config is changed.{how_to_allow}"
            )
        if auto.meetings and Source.CALENDAR not in config.sources:
            problems.append("Quiet cannot start in meetings: no calendar is on. Add one under Sources.")
        if (auto.sharing or auto.calls) and self._pipewire and self._pipewire.trouble:
            problems.append(f"Quiet cannot start for a call or a shared screen: {self._pipewire.trouble}.")
        return problems

    async def _keep_checking(self) -> None:
        while await self._in_doubt.wait():
            self._in_doubt.clear()
            await self.check()

    async def check(self) -> None:
        is_wanted, server = self.broker.config.settings.quiet.auto.is_on, self._quiet.server
        unprepared = ""
        if is_wanted and server and not self.broker.desktop.holding:
            with suppress(OmaDigestError):  # The keeper reports a server that fails.
                unprepared = server.label if await server.needed_change() else ""
        if unprepared != self.unprepared:
            self.unprepared = unprepared
            self.runtime.changed()
        self.broker.allow_automatic(is_wanted and not (unprepared or self._quiet.why_not_kept()))
        if is_wanted:
            self.runtime.soon()

    def _watch(self) -> None:
        settings = self.broker.config.settings
        auto = settings.quiet.auto
        is_wanted = self.runtime.bus is not None and (settings.private_sharing or auto.sharing or auto.calls)
        if is_wanted and self._pipewire is None:
            self._pipewire = PipeWire(self._report)
            self._following = self.runtime.spawn(self._pipewire.follow())
            return
        if not is_wanted and self._following:
            self._following.cancel()
            self._pipewire = self._following = None
        self._report()

    def _report(self) -> None:
        settings, capture = self.broker.config.settings, Capture()
        if self._pipewire:
            graph = self._pipewire.graph
            capture = Capture(sharing=graph.is_sharing(), call=graph.has_call(settings.quiet.auto.not_calls))
        if capture.sharing and settings.private_sharing and not (self._capture and self._capture.sharing):
            self._alerts.take_down()
        if capture != self._capture:
            self._capture = capture
            self.broker.capture_changed(capture, self.runtime.now())
            self.runtime.soon()
            self.runtime.changed()  # A bar must take its text down.
