"""Keeps the enabled sources running."""

import asyncio
from contextlib import suppress
from datetime import tzinfo
from typing import NamedTuple

from omadigest.adapters.sources import open_feeds
from omadigest.adapters.sources.feed import Feed
from omadigest.core import limits
from omadigest.core.broker.feeds import retire_feeds
from omadigest.core.records.arrival import Report
from omadigest.core.records.item import Origin
from omadigest.core.records.vocabulary import Privacy, Source
from omadigest.core.settings.sources import SourceSettings
from omadigest.daemon.services.base import Service
from omadigest.daemon.services.feeds import Poller, overall


class _Running(NamedTuple):
    setup: tuple[SourceSettings, tzinfo]
    pollers: list[Poller]


class SourceService(Service):
    async def start(self) -> None:
        self._running: dict[Source, _Running] = {}
        self.reconfigured()

    async def stop(self) -> None:
        for source in list(self._running):
            self._halt(source)

    def reconfigured(self) -> None:
        if self.runtime.bus is None:
            return
        config = self.broker.config
        for source, settings in self.settings().items():
            is_wanted = settings.enabled and self.privacy(source) is not Privacy.IGNORE
            setup = (settings, config.zone)
            if source in self._running and not (is_wanted and self._running[source].setup == setup):
                self._halt(source)
            if is_wanted and source not in self._running:
                pollers = [
                    Poller(self.runtime, source, settings.label, each, self._tell_bookings)
                    for each in self.open_feeds(source)
                ]
                self._running[source] = _Running(setup, pollers)
            if is_wanted or not settings.enabled:
                feeds = {poller.intake.id for poller in self.pollers(source)}
                retire_feeds(self.broker, source, but=feeds, now=self.runtime.now())
        self._tell_bookings()

    def _tell_bookings(self) -> None:
        known = [poller.feed.bookings for poller in self.pollers(Source.CALENDAR)]
        bookings = [booking for each in known for booking in each or ()]
        self.broker.meetings_changed(bookings, whole=None not in known)

    async def refresh(self) -> None:
        """The user pressed +, and waits for this."""
        with suppress(TimeoutError):
            async with asyncio.timeout(limits.SOURCE_WAIT_FOR_DIGEST):
                await asyncio.gather(
                    *(each.refresh() for source in self._running for each in self.pollers(source))
                )

    def restart(self, source: Source) -> None:
        """A feed keeps its secret in memory."""
        if source in self._running:
            self._halt(source)
        self.runtime.reload()

    def states(self) -> dict[str, str]:
        return {source: overall(each.last for each in self.pollers(source)) for source in self._running}

    def not_read(self) -> list[str]:
        """A sentence for each feed that is failing, or has not answered yet."""
        return [each.shortfall for source in self._running for each in self.pollers(source) if each.shortfall]

    def settings(self) -> dict[Source, SourceSettings]:
        return {Source(name): settings for name, settings in self.broker.config.settings.sources}

    def origin(self, source: Source) -> Origin:
        return self.broker.identify_report(Report(source=source, app=source, title=""))

    def privacy(self, source: Source) -> Privacy:
        return self.broker.config.privacy.mode(self.origin(source))

    def open_feeds(self, source: Source) -> list[Feed]:
        return open_feeds(source, self.settings()[source], self.broker.config.zone)

    def pollers(self, source: Source) -> list[Poller]:
        return self._running[source].pollers if source in self._running else []

    def _halt(self, source: Source) -> None:
        for poller in self._running.pop(source).pollers:
            poller.close()
