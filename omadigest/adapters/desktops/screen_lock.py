"""Whether the screen is locked, by the word of a screen saver, logind, a shell, a locker or a script."""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from omadigest.adapters.bus.connection import Connection, Target
from omadigest.adapters.bus.names import target_of
from omadigest.adapters.desktops.lockers import running_locker, shell_says_locked
from omadigest.api.errors import OmaDigestError
from omadigest.core import limits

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
        self._loop = asyncio.get_running_loop()
        self._looked_at = self._loop.time()
        self._locker: int | None = None
        """A descriptor that becomes readable when the locker ends."""
        self._next_look: asyncio.Task[None] | None = None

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
        await self.look()

    def close(self) -> None:
        self._forget_locker()
        if self._next_look:
            self._next_look.cancel()
        if self._system:
            self._system.close()

    def tell(self, *, locked: bool) -> None:
        """A lock script's word."""
        self._told("script", locked)

    async def look(self) -> None:
        """Some lockers announce nothing, so this comes before any text is shown."""
        self._looked_at = self._loop.time()
        self._find_locker()
        if (locked := await shell_says_locked()) is not None:
            self._told("shell", locked)
        if "shell" in self._locked_by:  # Nothing will say when that ends.
            self._look_in(limits.DND_RECHECK)

    def heard(self) -> None:
        """Arriving notifications are the occasion to notice an absence, so nothing polls while unlocked."""
        if self._loop.time() - self._looked_at > limits.DND_RECHECK:
            self._look_in(0)

    def _look_in(self, seconds: float) -> None:
        async def wait_and_look() -> None:
            await asyncio.sleep(seconds)
            self._next_look = None
            await self.look()

        self._next_look = self._next_look or asyncio.create_task(wait_and_look())

    def _find_locker(self) -> None:
        """Also called when one ends, since it may have left a child in charge."""
        self._forget_locker()
        if (pid := running_locker()) is not None:
            with suppress(OSError):  # The next look then finds it gone.
                self._locker = os.pidfd_open(pid)
                self._loop.add_reader(self._locker, self._find_locker)
        self._told("locker", pid is not None)

    def _forget_locker(self) -> None:
        if self._locker is not None:
            self._loop.remove_reader(self._locker)
            os.close(self._locker)
            self._locker = None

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
