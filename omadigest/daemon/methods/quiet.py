"""Quiet modes, and the desktop."""

from dataclasses import asdict, replace

from omadigest.adapters.desktops.server import Server
from omadigest.api.errors import BadInputError, LimitError
from omadigest.api.quiet import (
    CapabilitiesView,
    DesktopCall,
    DesktopView,
    LockView,
    ModeView,
    SetLockedCall,
    SetModeCall,
    SweepCall,
    Swept,
)
from omadigest.core import limits
from omadigest.core.clock import optional_iso
from omadigest.core.records.vocabulary import Mode
from omadigest.daemon.methods.base import Methods, method, parsed


class QuietMethods(Methods):
    @method
    async def set_mode(self, call: SetModeCall) -> ModeView:
        mode, quiet = parsed(Mode, call.mode, "mode"), self.services.quiet
        seconds = None if call.minutes is None else call.minutes * limits.MINUTE
        if seconds is not None and mode is not Mode.FOCUS:
            raise BadInputError("Only focus can be timed.")
        if seconds is not None and seconds > limits.LONGEST_FOCUS:
            raise LimitError(f"A timed focus lasts at most {limits.LONGEST_FOCUS // limits.HOUR} hours.")
        change = await quiet.switch(mode, seconds, consent=call.consent)
        notes = [] if change or mode is Mode.OBSERVE else quiet.notes_on_entering()
        progress = self.broker.progress
        return ModeView(
            mode=progress.mode,
            mode_until=optional_iso(progress.mode_until),
            needs_consent=bool(change),
            change=change,
            notes=notes,
        )

    @method
    async def desktop(self, call: DesktopCall) -> DesktopView:
        quiet = self.services.quiet
        if quiet.keeper:
            await quiet.keeper.refresh()
            await quiet.lock.look()
        seen, server = self.broker.desktop, quiet.server
        problems = [quiet.keeper.problem] if quiet.keeper and quiet.keeper.problem else quiet.shortfalls()
        return DesktopView(
            server=server.label if server else None,
            holding=seen.holding,
            user_dnd=seen.user_dnd,
            locked=seen.locked,
            can=CapabilitiesView(**asdict(server.can if server else replace(Server.can, clear=False))),
            notes=[*problems, *(server.caveats if server else ())],
        )

    @method
    async def set_locked(self, call: SetLockedCall) -> LockView:
        if self.services.quiet.keeper:
            self.services.quiet.lock.tell(locked=call.locked)
        return LockView(locked=self.broker.desktop.locked)

    @method
    async def sweep(self, call: SweepCall) -> Swept:
        return Swept(cleared=await self.services.clearing.sweep())
