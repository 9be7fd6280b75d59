"""Keeps the running server as we want it, holding popups or not, and knows what the user did to it.

Whatever happens, `refresh` reads the server again and corrects the difference.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from omadigest.adapters.bus.connection import BUS, TIMEOUT, CallError, Connection, Stop
from omadigest.adapters.bus.names import NOTIFICATIONS
from omadigest.adapters.child import python_module
from omadigest.adapters.desktops.detection import detect
from omadigest.adapters.desktops.edits import Change, Edits
from omadigest.adapters.desktops.heartbeat import Heartbeat
from omadigest.adapters.desktops.holds import Holds, Meanwhile
from omadigest.adapters.desktops.server import Server, Wishes
from omadigest.adapters.failures import log_failure
from omadigest.api.errors import OmaDigestError
from omadigest.core import limits
from omadigest.core.records.desktop import Desktop

_GLANCE = 0.05
_GLANCES = 20


class Keeper:
    def __init__(
        self,
        connection: Connection,
        folder: Path,
        *,
        changed: Callable[[], None],
        revoked: Callable[[], None],
    ) -> None:
        self.wanted = False
        self.wishes = Wishes()
        self.server: Server | None = None
        self.holding = False
        self.silenced = False
        """The user's own do-not-disturb, as last read."""
        self.problem = ""
        self.lapsed = False
        """A hold had to be ended after a crash or a hang."""
        rescue = [*python_module("omadigest.adapters.desktops.restore"), str(folder)]
        self.heartbeat = Heartbeat(rescue, self._check_on_watchdog)
        self._connection = connection
        self._holds = Holds(folder)
        self._edits = Edits(folder)
        self._changed = changed
        self._revoked = revoked
        self._owner: str | None = None
        self._present = False
        self._start_failed = False
        self._may_be_held = False
        self._steady_dnd = False
        self._dnd_since = self._read_at = 0.0
        self._watches: list[Stop] = []
        self._turn = asyncio.Lock()
        self._stale = asyncio.Event()
        self._timer: asyncio.TimerHandle | None = None
        self._clock = asyncio.get_running_loop()

    @property
    def desktop(self) -> Desktop:
        can = self.server.can if self.server else Server.can
        return Desktop(
            # A server that would hide our alerts is as good as none.
            has_server=self._present and (can.break_through or not self.holding),
            holding=self.holding,
            critical_shows=can.critical_shows,
            reads_wide_urgency=(self.server or Server).reads_wide_urgency,
            takes_down=(self.server or Server).takes_down,
            user_dnd=self._steady_dnd,
        )

    async def start(self) -> None:
        while not self._holds.take_charge():  # noqa: ASYNC110 (a file lock has no event)
            await asyncio.sleep(_GLANCE)
        self.lapsed = bool(self._holds.noted())
        self._connection.watch_owner(NOTIFICATIONS.name, lambda _owner: self.look_again())
        await self.refresh()

    async def follow(self) -> None:
        while await self._stale.wait():
            await self.refresh()

    async def stop(self) -> None:
        self.wanted = False
        async with self._turn:
            if self._timer:
                self._timer.cancel()
            with suppress(OmaDigestError):  # The note stays, and the watchdog tries again.
                if self.server and self.holding:
                    await self._release(self.server)
            self._rest_if_free()
            self._unwatch()
            self._holds.close()
            self.heartbeat.abandon()  # If a note is left, the watchdog now has its turn.

    def look_again(self) -> None:
        self._stale.set()

    def doubt(self) -> None:
        """The next refresh also ends a hold that we have no note of, where it can only be ours."""
        self._may_be_held = True

    def _check_on_watchdog(self) -> None:
        if not self.heartbeat.is_watched or self._holds.words():
            self.look_again()

    async def heard(self) -> None:
        """A silent change of do-not-disturb only matters once notifications arrive, so nothing polls."""
        if not (self.server and self.server.misses_changes):
            return
        age = self._clock.time() - self._read_at
        if self.holding and self.silenced and not self.problem and age > limits.DND_FRESH:
            # If the silence has ended, this may be a call that nobody else will show.
            await self.refresh()
        elif age > limits.DND_RECHECK:
            self.look_again()

    async def refresh(self) -> None:
        async with self._turn:
            self._stale.clear()
            self._read_at, self.problem = self._clock.time(), ""
            try:
                self._catch_up()
                await self._find_server()
                if self.server:
                    await self._correct(self.server)
            except OmaDigestError as error:
                self.problem = str(error)
            except Exception as error:  # If this ended the following, nothing would end a hold.
                log_failure("The notification server", error)
                self.problem = f"The notification server was not understood ({type(error).__name__})."
            self._rest_if_free()
            self._plan()
        self._changed()

    async def wake(self) -> None:
        """Refresh, and first start a server that waits to be activated, as any app's popup would."""
        if self._present and not self._owner:
            try:
                start = ("StartServiceByName", "su", NOTIFICATIONS.name, 0)
                await self._connection.call(BUS, *start, within=limits.SERVER_START)
            except CallError:
                self._start_failed, self._owner = True, None
        await self.refresh()

    async def apply(self, server: Server, change: Change) -> None:
        async with self._turn:
            try:
                self._edits.apply(change)
                await server.reload()
            except CallError:
                self._edits.undo(change)
                raise OmaDigestError(
                    f"{server.label} refused its config, so the change was undone."
                ) from None
        await self.refresh()

    def _rest_if_free(self) -> None:
        if not (self.holding or self._holds.noted()):
            self.heartbeat.stop()

    def _catch_up(self) -> None:
        words = self._holds.take_words()
        if Meanwhile.FREED in words:
            self.lapsed = True
            self.server, self._owner, self.holding = None, None, False
        if Meanwhile.ENDED in words:
            self.wanted = False
            self._revoked()

    async def _find_server(self) -> None:
        owner = await self._connection.owner(NOTIFICATIONS.name)
        if owner == self._owner:
            return
        old = self.server
        found: Server | None
        if owner:
            self._present, self._start_failed = True, False
            found = await detect(self._connection)
        else:
            self._present = await self._connection.can_start(NOTIFICATIONS.name) and not self._start_failed
            # It will come back with the next popup, as it was.
            found = old if old and old.saved and self._present else None
        if not (old and found and old.saved and old.key == found.key):
            self._unwatch()
            self.server, self.holding, self.silenced = None, False, False
            await self._holds.restore(self._connection)
            self._watches = await found.watch(self.look_again) if found else []
            self.server = found
            self.doubt()
        self._owner = owner

    async def _correct(self, server: Server) -> None:
        # Releasing comes first, so that no other fault can keep popups off.
        if not (self.holding and self.wanted) and (self.holding or server.key in self._holds.noted()):
            await self._release(server)
            await self._settled(server, expected=False)
        elif self._may_be_held and not (self.holding or server.shared_switch):
            with suppress(CallError):  # A version that cannot hold has nothing to release.
                await server.release()
        self._may_be_held = False
        await server.renew(self._edits)
        switch = await server.dnd(self.wishes)
        if server.shared_switch and self.holding and not switch:
            await self._release(server)
            self.wanted = False
            self._revoked()
        self._see_dnd(switch and not (server.shared_switch and self.holding))
        if self.wanted and server.can.hold and not (server.shared_switch and switch):
            await self._hold(server)

    async def _hold(self, server: Server) -> None:
        try:
            self._holds.note(server.key)
            self.heartbeat.start()
            await server.hold(self.wishes)
            self._holds.note(server.key, server.receipt)
            if server.shared_switch and not await self._settled(server, expected=True):
                raise OmaDigestError(f"{server.label} did not turn its do-not-disturb on.")
        except Exception as error:
            # A flood makes a server slow to renew a hold. Ending it would pass off what it held as shown.
            if not (self.holding and isinstance(error, CallError) and error.name == TIMEOUT):
                await self._release(server)
            raise
        self.holding = True

    async def _release(self, server: Server) -> None:
        await server.release()
        self.holding = False
        self._holds.clear(server.key)

    async def _settled(self, server: Server, *, expected: bool) -> bool:
        """The switch, which may take a moment to follow our own change."""
        for _ in range(_GLANCES if server.shared_switch else 0):
            if await server.dnd(self.wishes) is expected:
                return expected
            await asyncio.sleep(_GLANCE)
        return await server.dnd(self.wishes)

    def _see_dnd(self, on: bool) -> None:
        if on != self.silenced:
            self.silenced, self._dnd_since = on, self._clock.time()

    def _plan(self) -> None:
        """Settle what we say of do-not-disturb, and look again later only if something is in doubt."""
        if self._timer:
            self._timer.cancel()
        server, now = self.server, self._clock.time()
        steady_at = self._dnd_since + limits.DND_DEBOUNCE
        if (
            server
            and server.flickers
            and not self.holding
            and self.silenced != self._steady_dnd
            and now < steady_at
        ):
            self._timer = self._clock.call_at(steady_at, self.look_again)
            return
        self._steady_dnd = self.silenced
        if self.problem or (server and server.misses_changes and self.silenced):
            self._timer = self._clock.call_later(limits.DND_RECHECK, self.look_again)

    def _unwatch(self) -> None:
        while self._watches:
            self._watches.pop()()
