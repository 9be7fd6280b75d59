"""Sources other than notifications: running the enabled ones, and saying how they are."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from datetime import tzinfo
from typing import NamedTuple

from omadigest.adapters.sources import open_feeds
from omadigest.adapters.sources.feed import Feed
from omadigest.api.errors import BadInputError, OmaDigestError
from omadigest.core import limits
from omadigest.core.broker.feeds import retire_feeds
from omadigest.core.records.arrival import Report
from omadigest.core.records.item import Origin
from omadigest.core.records.vocabulary import Privacy, Source
from omadigest.core.settings.sources import SourceSettings
from omadigest.core.views.items import View
from omadigest.core.wording import cut
from omadigest.daemon.feeds import Health, Poller, attempt
from omadigest.daemon.service import Service, command


class _Running(NamedTuple):
    setup: tuple[SourceSettings, tzinfo]
    pollers: list[Poller]


class Sources(Service):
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
        for source, settings in self._settings().items():
            is_wanted = settings.enabled and self._privacy(source) is not Privacy.IGNORE
            setup = (settings, config.zone)
            if source in self._running and not (is_wanted and self._running[source].setup == setup):
                self._halt(source)
            if is_wanted and source not in self._running:
                pollers = [Poller(self.runtime, source, settings.label, feed) for feed in self._feeds(source)]
                self._running[source] = _Running(setup, pollers)
            if is_wanted or not settings.enabled:
                feeds = {poller.intake.id for poller in self._pollers(source)}
                retire_feeds(self.broker, source, but=feeds, now=self.runtime.now())

    async def before_digest(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(limits.SOURCE_WAIT_FOR_DIGEST):
                await asyncio.gather(
                    *(each.refresh() for source in self._running for each in self._pollers(source))
                )

    def status(self) -> View:
        return {
            "sources": {source: self._view(source)["state"] for source in self._running},
            "not_read": self.not_read(),
        }

    def not_read(self) -> list[str]:
        """A sentence for each feed that is failing, or has not answered yet."""
        return [
            each.shortfall for source in self._running for each in self._pollers(source) if each.shortfall
        ]

    def _settings(self) -> dict[Source, SourceSettings]:
        return {Source(name): settings for name, settings in self.broker.config.settings.sources}

    def _origin(self, source: Source) -> Origin:
        return self.broker.identify_report(Report(source=source, app=source, title=""))

    def _privacy(self, source: Source) -> Privacy:
        return self.broker.config.privacy.mode(self._origin(source))

    def _feeds(self, source: Source) -> list[Feed]:
        return open_feeds(source, self._settings()[source], self.broker.config.zone)

    def _pollers(self, source: Source) -> list[Poller]:
        return self._running[source].pollers if source in self._running else []

    def _halt(self, source: Source) -> None:
        for poller in self._running.pop(source).pollers:
            poller.close()

    def refuse_in_demo(self) -> None:
        if self.runtime.bus is None:
            raise OmaDigestError("The demo reads no sources. Start `omadigest` to set them up.")

    def _view(self, source: Source) -> View:
        settings = self._settings()[source]
        feeds = [poller.last.view(poller.feed) for poller in self._pollers(source)]
        summary = _summary(feeds)
        if not settings.enabled:
            summary = {"state": "off", "note": ""}
        elif self._privacy(source) is Privacy.IGNORE:
            summary = {"state": "off", "note": "It is not read while its privacy mode is ignore."}
        switches = type(settings.categories).model_fields
        return {
            "id": source,
            "label": settings.label,
            "about": settings.about,
            **summary,
            "app": self._origin(source).app,
            "privacy": self._privacy(source),
            "feeds": feeds,
            **settings.model_dump(mode="json"),
            "categories": [
                {"id": name, "about": switches[name].description, "enabled": is_on}
                for name, is_on in settings.categories
            ],
        }

    @command
    def sources(self) -> View:
        return {"sources": [self._view(source) for source in self._settings()]}

    @command
    async def check_source(self, source: str) -> View:
        """With feeds of its own, so that nothing is marked as told."""
        self.refuse_in_demo()
        if source not in self._settings():
            raise BadInputError(
                f"There is no source “{cut(source, 40)}”. There are: {', '.join(self._settings())}."
            )
        feeds = self._feeds(Source(source))
        try:
            attempts = await asyncio.gather(*(attempt(feed, self.runtime.now()) for feed in feeds))
        finally:
            for feed in feeds:
                feed.close()
        views = [
            {**each.view(feed), "found": each.reading.found if each.reading else 0}
            for feed, each in zip(feeds, attempts, strict=True)
        ]
        return {
            "id": source,
            **_summary(views),
            "found": sum(view["found"] for view in views),
            "feeds": views,
        }

    def restart(self, source: Source) -> View:
        """A feed keeps its secret in memory."""
        if source in self._running:
            self._halt(source)
        self.runtime.reload()
        return self.sources()


def _summary(feeds: Sequence[View]) -> View:
    if not feeds:
        return {"state": Health.UNAVAILABLE, "note": "It has nothing to read yet."}
    state = min((feed["state"] for feed in feeds), key=list(Health).index)
    notes = [
        f"{feed['name']}: {feed['note']}" if feeds[1:] else feed["note"] for feed in feeds if feed["note"]
    ]
    return {"state": state, "note": "\n".join(notes)}
