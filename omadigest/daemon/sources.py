"""Sources other than notifications: running the enabled ones, setting them up, and `push`."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from typing import Annotated, NamedTuple

from pydantic import StringConstraints

from omadigest.adapters.keyring import delete_secret, set_secret
from omadigest.adapters.sources import open_feeds, secrets
from omadigest.adapters.sources.feed import Feed, Host
from omadigest.core import limits
from omadigest.core.broker.feeds import retire_feeds
from omadigest.core.clock import instant
from omadigest.core.errors import BadInputError, OmaDigestError
from omadigest.core.records.arrival import Report
from omadigest.core.records.item import Origin
from omadigest.core.records.vocabulary import Privacy, Source, Urgency
from omadigest.core.settings.sources import CalendarSettings, SourceSettings, calendar_name, web_address
from omadigest.core.views.items import View, item_view
from omadigest.core.wording import cut
from omadigest.daemon.feeds import Health, Poller, attempt
from omadigest.daemon.service import Service, command

Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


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
                pollers = [Poller(self.runtime, source, feed) for feed in self._feeds(source)]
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
        return {"sources": {source: self._view(source)["state"] for source in self._running}}

    def _settings(self) -> dict[Source, SourceSettings]:
        return {Source(name): settings for name, settings in self.broker.config.settings.sources}

    def _origin(self, source: Source) -> Origin:
        return self.broker.config.reader.identify_report(Report(source=source, app=source, title=""))

    def _privacy(self, source: Source) -> Privacy:
        return self.broker.config.privacy.mode(self._origin(source))

    def _feeds(self, source: Source) -> list[Feed]:
        return open_feeds(source, self._settings()[source], Host(zone=self.broker.config.zone))

    def _pollers(self, source: Source) -> list[Poller]:
        return self._running[source].pollers if source in self._running else []

    def _halt(self, source: Source) -> None:
        for poller in self._running.pop(source).pollers:
            poller.close()

    def _refuse_in_demo(self) -> None:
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
        self._refuse_in_demo()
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

    @command
    async def set_github_token(self, token: str) -> View:
        self._refuse_in_demo()
        name, token = secrets.github_token(self.broker.config.settings.sources.github.url), token.strip()
        if token.startswith("github_pat_"):
            raise BadInputError(
                "GitHub serves notifications only to classic tokens, and this one is fine-grained."
            )
        if not re.fullmatch(r"[!-~]*", token):
            raise BadInputError("That is not a token: it has spaces or characters outside ASCII.")
        await (set_secret(name, token) if token else delete_secret(name))
        return self._restart(Source.GITHUB)

    @property
    def _calendar(self) -> CalendarSettings:
        return self.broker.config.settings.sources.calendar

    @command
    async def add_calendar(self, location: Title, name: str = "") -> View:
        self._refuse_in_demo()
        if "://" not in location:
            return self._set_calendars("paths", [*self._calendar.paths, location])
        try:
            address, host = web_address(location)
            name = calendar_name(name.strip() or _unused(host[:36], self._calendar.subscriptions))
        except ValueError as error:
            raise BadInputError(f"That calendar cannot be added: {error}.") from None
        if name not in self._calendar.subscriptions and len(self._calendar.subscriptions) >= limits.CALENDARS:
            raise BadInputError(f"There can be at most {limits.CALENDARS} subscriptions. Remove one first.")
        await set_secret(secrets.calendar_address(name), address)
        return self._set_calendars("subscriptions", [*self._calendar.subscriptions, name])

    @command
    async def remove_calendar(self, name: str) -> View:
        self._refuse_in_demo()
        if name in self._calendar.paths:
            return self._set_calendars("paths", [path for path in self._calendar.paths if path != name])
        if name not in self._calendar.subscriptions:
            raise BadInputError("There is no such calendar. `omadigest sources` lists them.")
        await delete_secret(secrets.calendar_address(name))
        return self._set_calendars(
            "subscriptions", [each for each in self._calendar.subscriptions if each != name]
        )

    def _set_calendars(self, key: str, names: Sequence[str]) -> View:
        self.runtime.files.set_setting(f"sources.calendar.{key}", list(dict.fromkeys(names)))
        return self._restart(Source.CALENDAR)

    def _restart(self, source: Source) -> View:
        """A feed keeps its secret in memory."""
        if source in self._running:
            self._halt(source)
        self.runtime.reload()
        return self.sources()

    @command
    def push(
        self,
        title: Title,
        app: str = "",
        body: str = "",
        category: str = "",
        urgency: Urgency = Urgency.NORMAL,
        topic: str = "",
        link: str = "",
        event_at: datetime | None = None,
    ) -> View:
        now = self.runtime.now()
        if event_at and abs(event_at.year - datetime.fromtimestamp(now, UTC).year) > 1:
            raise BadInputError("An event's time must be in this year, the last or the next.")
        report = Report(
            source=Source.PUSH,
            app=app,
            title=title,
            body=body,
            category=category,
            urgency=urgency,
            topic=topic,
            link=link,
            event_at=instant(event_at, self.broker.config.zone) if event_at else None,
        )
        items = self.broker.receive_reports([report], now)
        return {"item": item_view(items[0]) if items else None}


def _summary(feeds: Sequence[View]) -> View:
    if not feeds:
        return {"state": Health.UNAVAILABLE, "note": "It has nothing to read yet."}
    state = min((feed["state"] for feed in feeds), key=list(Health).index)
    notes = [
        f"{feed['name']}: {feed['note']}" if feeds[1:] else feed["note"] for feed in feeds if feed["note"]
    ]
    return {"state": state, "note": "\n".join(notes)}


def _unused(name: str, taken: Sequence[str]) -> str:
    return next(
        each for each in (name, *(f"{name} {n}" for n in range(2, len(taken) + 3))) if each not in taken
    )
