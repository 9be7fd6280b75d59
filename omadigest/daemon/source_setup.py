"""The commands that give a source its token or its calendars."""

import re
from collections.abc import Sequence

from omadigest.adapters.keyring import delete_secret, set_secret
from omadigest.adapters.sources import secrets
from omadigest.api.errors import BadInputError
from omadigest.core import limits
from omadigest.core.records.vocabulary import Source
from omadigest.core.settings.sources import CalendarSettings, calendar_name, web_address
from omadigest.core.views.items import View
from omadigest.daemon.service import Filled, Service, command
from omadigest.daemon.sources import Sources


class SourceSetup(Service):
    @property
    def _sources(self) -> Sources:
        return self.runtime.service(Sources)

    @command
    async def set_github_token(self, token: str) -> View:
        self._sources.refuse_in_demo()
        name, token = secrets.github_token(self.broker.config.settings.sources.github.url), token.strip()
        if token.startswith("github_pat_"):
            raise BadInputError(
                "GitHub serves notifications only to classic tokens, and this one is fine-grained."
            )
        if not re.fullmatch(r"[!-~]*", token):
            raise BadInputError("That is not a token: it has spaces or characters outside ASCII.")
        await (set_secret(name, token) if token else delete_secret(name))
        return self._sources.restart(Source.GITHUB)

    @property
    def _calendar(self) -> CalendarSettings:
        return self.broker.config.settings.sources.calendar

    @command
    async def add_calendar(self, location: Filled, name: str = "") -> View:
        self._sources.refuse_in_demo()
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
        self._sources.refuse_in_demo()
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
        return self._sources.restart(Source.CALENDAR)


def _unused(name: str, taken: Sequence[str]) -> str:
    return next(
        each for each in (name, *(f"{name} {n}" for n in range(2, len(taken) + 3))) if each not in taken
    )
