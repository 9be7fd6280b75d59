"""Sources other than notifications: how they are, and giving one its token or its calendars."""

import asyncio
import re
from collections.abc import Sequence

from omadigest.adapters.keyring import delete_secret, set_secret
from omadigest.adapters.sources import secrets
from omadigest.api.errors import BadInputError, LimitError, NotFoundError, OutOfReachError
from omadigest.api.sources import (
    AddCalendarCall,
    CategoryView,
    CheckedFeed,
    CheckedSource,
    CheckSourceCall,
    FeedView,
    RemoveCalendarCall,
    SetGithubTokenCall,
    SourceList,
    SourcesCall,
    SourceView,
)
from omadigest.core import limits
from omadigest.core.clock import optional_iso
from omadigest.core.records.vocabulary import Privacy, Source
from omadigest.core.settings.sources import CalendarSettings, SourceSettings, calendar_name, web_address
from omadigest.core.wording import cut
from omadigest.daemon.methods.base import Methods, method
from omadigest.daemon.services.feeds import Attempt, attempt, overall


class SourceMethods(Methods):
    def _refuse_in_demo(self) -> None:
        if self.runtime.bus is None:
            raise OutOfReachError("The demo reads no sources. Start `omadigest` to set them up.")

    def _view(self, source: Source, settings: SourceSettings) -> SourceView:
        service = self.services.sources
        pollers, privacy = service.pollers(source), service.privacy(source)
        feeds = [_feed_view(poller.feed.name, poller.last) for poller in pollers]
        state: str = overall(poller.last for poller in pollers)
        note = _note(feeds)
        if not settings.enabled:
            state, note = "off", ""
        elif privacy is Privacy.IGNORE:
            state, note = "off", "It is not read while its privacy mode is ignore."
        switches = type(settings.categories).model_fields
        return SourceView(
            id=source,
            label=settings.label,
            about=settings.about,
            state=state,
            note=note,
            app=service.origin(source).app,
            privacy=privacy,
            feeds=feeds,
            enabled=settings.enabled,
            categories=[
                CategoryView(id=name, about=switches[name].description or "", enabled=is_on)
                for name, is_on in settings.categories
            ],
            own_settings=settings.model_dump(mode="json"),
        )

    @method
    def sources(self, call: SourcesCall) -> SourceList:
        return SourceList(sources=[self._view(*each) for each in self.services.sources.settings().items()])

    @method
    async def check(self, call: CheckSourceCall) -> CheckedSource:
        """With feeds of its own, so that nothing is marked as told."""
        self._refuse_in_demo()
        if call.source not in (known := self.services.sources.settings()):
            raise NotFoundError(
                f"There is no source “{cut(call.source, 40)}”. There are: {', '.join(known)}."
            )
        feeds = self.services.sources.open_feeds(Source(call.source))
        try:
            attempts = await asyncio.gather(*(attempt(feed, self.now) for feed in feeds))
        finally:
            for feed in feeds:
                feed.close()
        views = [
            CheckedFeed(**vars(_feed_view(feed.name, each)), found=each.reading.found if each.reading else 0)
            for feed, each in zip(feeds, attempts, strict=True)
        ]
        found = sum(view.found for view in views)
        return CheckedSource(
            id=call.source, state=overall(attempts), note=_note(views), found=found, feeds=views
        )

    @method
    async def set_github_token(self, call: SetGithubTokenCall) -> SourceList:
        self._refuse_in_demo()
        name, token = secrets.github_token(self.broker.config.settings.sources.github.url), call.token.strip()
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

    @method
    async def add_calendar(self, call: AddCalendarCall) -> SourceList:
        self._refuse_in_demo()
        if "://" not in call.location:
            return self._set_calendars("paths", [*self._calendar.paths, call.location])
        try:
            address, host = web_address(call.location)
            name = calendar_name(call.name.strip() or _unused(host[:36], self._calendar.subscriptions))
        except ValueError as error:
            raise BadInputError(f"That calendar cannot be added: {error}.") from None
        if name not in self._calendar.subscriptions and len(self._calendar.subscriptions) >= limits.CALENDARS:
            raise LimitError(f"There can be at most {limits.CALENDARS} subscriptions. Remove one first.")
        await set_secret(secrets.calendar_address(name), address)
        return self._set_calendars("subscriptions", [*self._calendar.subscriptions, name])

    @method
    async def remove_calendar(self, call: RemoveCalendarCall) -> SourceList:
        self._refuse_in_demo()
        name = call.name
        if name in self._calendar.paths:
            return self._set_calendars("paths", [path for path in self._calendar.paths if path != name])
        if name not in self._calendar.subscriptions:
            raise NotFoundError("There is no such calendar. `omadigest sources` lists them.")
        await delete_secret(secrets.calendar_address(name))
        return self._set_calendars(
            "subscriptions", [each for each in self._calendar.subscriptions if each != name]
        )

    def _set_calendars(self, key: str, names: Sequence[str]) -> SourceList:
        self.runtime.files.set_setting(f"sources.calendar.{key}", list(dict.fromkeys(names)))
        return self._restart(Source.CALENDAR)

    def _restart(self, source: Source) -> SourceList:
        self.services.sources.restart(source)
        return self.sources(SourcesCall())


def _feed_view(name: str, last: Attempt) -> FeedView:
    return FeedView(name=name, state=last.health, note=last.note, read_at=optional_iso(last.at))


def _note(feeds: Sequence[FeedView]) -> str:
    if not feeds:
        return "It has nothing to read yet."
    return "\n".join(f"{feed.name}: {feed.note}" if feeds[1:] else feed.note for feed in feeds if feed.note)


def _unused(name: str, taken: Sequence[str]) -> str:
    return next(
        each for each in (name, *(f"{name} {n}" for n in range(2, len(taken) + 3))) if each not in taken
    )
