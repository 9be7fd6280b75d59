"""Whether the screen is locked, by the word of any screen saver or of logind."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from omadigest.adapters.bus.connection import Connection, Target
from omadigest.adapters.bus.names import target_of
from omadigest.api.errors import OmaDigestError

_SAVERS = [
    target_of(f"org.{maker}.ScreenSaver") for maker in ("freedesktop", "gnome", "xfce", "cinnamon", "mate")
]
_LOGIND = Target("org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager")
_SESSION = Target(_LOGIND.name, f"{_LOGIND.path}/session/auto", "org.freedesktop.login1.Session")


class ScreenLock:
    def __init__(self, session: Connection, changed: Callable[[], None]) -> None:
        self._session = session
        self._changed = changed
        self._system: Connection | None = None
        self._locked_by: set[str] = set()

    @property
    def locked(self) -> bool:
        return bool(self._locked_by)

    async def start(self) -> None:
        """A desktop has at most a few of these, so every one may be missing."""
        for saver in _SAVERS:
            told = partial(self._told, saver.name)
            self._session.subscribe(saver._replace(path=""), "ActiveChanged", told)
            self._session.watch_owner(saver.name, partial(self._replaced, saver.name))
            with suppress(OmaDigestError):
                told(*await self._session.call(saver, "GetActive"))
        with suppress(OmaDigestError):
            await self._follow_logind()

    def close(self) -> None:
        if self._system:
            self._system.close()

    async def _follow_logind(self) -> None:
        self._system = system = await Connection.open(system=True)
        # Signals come from the session's real path, never from "auto".
        (path,) = await system.call(_LOGIND, "GetSession", "s", await system.get(_SESSION, "Id"))
        session = _SESSION._replace(path=path)
        system.subscribe(session.properties, "PropertiesChanged", self._session_changed)
        self._told(_LOGIND.name, await system.get(session, "LockedHint"))

    def _session_changed(self, _interface: str, values: dict[str, Any], _invalid: list[str]) -> None:
        if "LockedHint" in values:
            self._told(_LOGIND.name, values["LockedHint"])

    def _replaced(self, source: str, _owner: str) -> None:
        self._told(source, False)

    def _told(self, source: str, locked: bool) -> None:
        before = self.locked
        self._locked_by = self._locked_by | {source} if locked else self._locked_by - {source}
        if self.locked != before:
            self._changed()
