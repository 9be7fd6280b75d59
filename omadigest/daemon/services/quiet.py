"""The quiet modes: keeps the desktop in step with the broker's mode, and the broker told of the desktop."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from omadigest.adapters import paths
from omadigest.adapters.bus.popups import Arrived
from omadigest.adapters.desktops.holds import quiet_folder
from omadigest.adapters.desktops.keeper import Keeper
from omadigest.adapters.desktops.screen_lock import ScreenLock
from omadigest.adapters.desktops.server import Server, Wishes
from omadigest.api.errors import OutOfReachError
from omadigest.core.effects import ModeChanged, TakeDown
from omadigest.core.records.base import Instant
from omadigest.core.records.vocabulary import Live, Mode
from omadigest.core.views.quiet import first_use
from omadigest.daemon.services.base import Service

_MOMENT = 0.001
_NO_SERVER = "OmaDigest cannot hold popups here: no notification server is running."
_LAPSED = (
    "OmaDigest stopped or hung while it held popups back, so that hold was undone. "
    "Look in your notification history for any that came then."
)


async def _set_up(keeper: Keeper, consent: bool) -> str:
    await keeper.wake()
    if (server := keeper.server) and (change := await server.needed_change(latest=consent)):
        if not consent:
            return change.describe()
        await keeper.apply(server, change)
    return ""


class QuietService(Service):
    keeper: Keeper | None = None
    """None in the demo."""
    listening = False
    tell: Callable[[str], object]
    """Shows why a mode had to end. The listener's service supplies it, before anything can be held."""

    async def start(self) -> None:
        self._switching = asyncio.Lock()
        self.on_report: list[Callable[[], object]] = []
        if (bus := self.runtime.bus) is None:
            self.listening = True
            return
        folder = quiet_folder(paths.state_folder())
        self.keeper = Keeper(bus, folder, changed=self._report, revoked=self._end)
        self.lock = ScreenLock(bus, self._report)
        self.reconfigured()
        self.runtime.on(ModeChanged, lambda _: self._follow_mode())
        self.runtime.on(TakeDown, lambda sticky: self.server and self.server.trail.close(sticky.notification))
        self.runtime.on_failed_write.append(lambda error: self.give_up(f"it could not save ({error.cause})"))
        await self.keeper.start()
        await self.lock.start()
        self._following = self.runtime.spawn(self.keeper.follow())

    async def stop(self) -> None:
        if self.keeper:
            await self.keeper.stop()
            self._following.cancel()
            self.lock.close()

    def reconfigured(self) -> None:
        settings = self.broker.config.settings.quiet
        wishes = Wishes(
            passing=frozenset(filter(settings.passes, Live)),
            mako_dnd_modes=settings.mako_dnd_modes,
            dunst_dnd_level=settings.dunst_dnd_level,
        )
        if self.keeper and self.keeper.wishes != wishes:
            self.keeper.wishes = wishes
            self.keeper.look_again()
        if self.listening and self.broker.is_quiet:
            self._follow_mode()

    @property
    def server(self) -> Server | None:
        return self.keeper.server if self.keeper else None

    def note(self, arrived: Arrived) -> None:
        if self.server:
            self.server.trail.note(arrived)

    async def heard(self) -> None:
        if self.keeper:
            self.lock.heard()
            await self.keeper.heard()

    async def listener_is_up(self) -> None:
        """This is also what resumes a mode after a restart."""
        self.listening = True
        until = self.broker.progress.mode_until
        if self.keeper and self.broker.is_quiet and (until is None or until > self.runtime.now()):
            self._follow_mode()
            await self.keeper.refresh()
        self._report()
        self.runtime.changed()

    def listener_is_down(self) -> None:
        self.listening = False
        self.runtime.changed()
        self.give_up("it stopped hearing notifications, and may have missed some")

    def give_up(self, because: str) -> None:
        if self.broker.is_quiet:
            told = f"OmaDigest ended {self.broker.progress.mode} mode because {because}."
            self._end()
            self.runtime.problems["mode-ended"] = told
            self.tell(told)

    def why_not_kept(self) -> str:
        """Popups are only held while notifications are really being kept."""
        if not self.listening:
            return "OmaDigest is not hearing notifications, so it will not hold them back."
        if self.broker.config.privacy.unreadable:
            faults = " ".join(self.runtime.files.problems)
            return f"OmaDigest can keep no notification, so it will not hold popups back. {faults}"
        if error := self.runtime.failed_write:
            return f"OmaDigest cannot save ({error.cause}), so it will not hold popups back."
        return ""

    async def switch(self, mode: Mode, until: Instant | None, *, consent: bool) -> str:
        """Returns the change that needs consent, if any, and then switches nothing."""
        async with self._switching:
            if (
                self.keeper
                and mode is not Mode.OBSERVE
                and (change := await self._hold(self.keeper, consent))
            ):
                return change
            now = self.runtime.now()
            # Its end may have passed while the server was being restarted.
            self.broker.set_mode(mode, now, until=until and max(until, now + _MOMENT))
            self.runtime.problems.pop("mode-ended", None)
            if self.keeper:
                self._follow_mode()
                self.keeper.doubt()
                await self.keeper.refresh()
                self.keeper.lapsed = False
                self._report()
                if mode is not Mode.OBSERVE:
                    self._refuse_unless_kept()
            return ""

    async def prepare(self, *, consent: bool) -> str:
        """As `switch`, but it only makes the change that the server needs."""
        async with self._switching:
            return await _set_up(self.keeper, consent) if self.keeper else ""

    def _refuse_unless_kept(self) -> None:
        self.runtime.settle()  # Only a write shows whether the disk has room.
        if reason := self.why_not_kept():
            raise OutOfReachError(reason)

    async def _hold(self, keeper: Keeper, consent: bool) -> str:
        """Returns the change that needs consent, if any. On an error nothing is held that was not before."""
        self._refuse_unless_kept()
        if change := await _set_up(keeper, consent):
            return change
        keeper.wanted = True
        await keeper.refresh()
        if problem := keeper.problem:
            self._follow_mode()
            raise OutOfReachError(f"Popups could not be held back. {problem}")
        return ""

    def _follow_mode(self) -> None:
        if self.keeper:
            progress = self.broker.progress
            self.keeper.wanted = self.broker.is_quiet and not self.why_not_kept()
            is_last = progress.mode_before is Mode.OBSERVE
            self.keeper.heartbeat.hold_ends = progress.mode_until if is_last else None
            self.keeper.look_again()

    def _end(self) -> None:
        self.broker.set_mode(Mode.OBSERVE, self.runtime.now())
        self._follow_mode()
        self.runtime.soon()

    def _report(self) -> None:
        if self.keeper is None:
            return
        for reported in self.on_report:
            reported()
        runtime, keeper = self.runtime, self.keeper
        desktop = replace(keeper.desktop, locked=self.lock.locked)
        problem = keeper.problem
        if self.broker.is_quiet and self.listening and not (problem or keeper.holding or keeper.silenced):
            problem = " ".join(self.shortfalls())
        if keeper.lapsed:
            problem = f"{_LAPSED} {problem}".strip()
        if (desktop, problem) == (self.broker.desktop, runtime.problems.get("desktop", "")):
            return
        runtime.problems["desktop"] = problem
        if not problem:
            del runtime.problems["desktop"]
        self.broker.desktop_changed(desktop, runtime.now())
        runtime.soon()
        runtime.changed()

    def notes_on_entering(self) -> list[str]:
        notes = self.shortfalls()
        if self.keeper and self.keeper.silenced:
            notes.append("Your own do-not-disturb is on. OmaDigest sends nothing until you turn it off.")
        if self.server and self.server.can.hold and not self.broker.progress.quiet_explained:
            self.broker.quiet_explained()
            notes += [first_use(self.broker.config.settings.quiet), *self.server.caveats]
            if self.server.can.critical_shows:
                notes.append(f"{self.server.label} still shows every popup that its app marks as critical.")
        return notes

    def shortfalls(self) -> list[str]:
        server = self.server
        if self.keeper and (reason := self.why_not_kept()):
            return [reason]
        if server is None:
            return [_NO_SERVER] if self.keeper else []
        if not server.can.hold:
            return [f"OmaDigest cannot hold popups here: it does not know {server.label}. They still appear."]
        if not server.can.break_through:
            return [f"{server.label} hides every popup in a quiet mode, also alerts, calls and login codes."]
        return []
