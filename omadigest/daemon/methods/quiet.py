"""Quiet modes, and the desktop."""

from dataclasses import asdict, replace

from omadigest.adapters.desktops.server import Server
from omadigest.api.errors import BadInputError, LimitError, NotFoundError
from omadigest.api.quiet import (
    AutomaticQuietCall,
    AutomaticView,
    CapabilitiesView,
    DesktopCall,
    DesktopView,
    LockView,
    ModeView,
    PrepareQuietCall,
    SetLockedCall,
    SetModeCall,
    SweepCall,
    Swept,
)
from omadigest.core import limits
from omadigest.core.clock import optional_iso
from omadigest.core.records.base import Instant
from omadigest.core.records.vocabulary import Mode, Source
from omadigest.core.rules.periods import period_words, tidied_period
from omadigest.daemon.methods.base import Methods, method, parsed


class QuietMethods(Methods):
    @method
    async def set_mode(self, call: SetModeCall) -> ModeView:
        mode, quiet = parsed(Mode, call.mode, "mode"), self.services.quiet
        seconds = None if call.minutes is None else call.minutes * limits.MINUTE
        if (seconds is not None or call.until_meeting) and mode is not Mode.FOCUS:
            raise BadInputError("Only focus can be timed.")
        if seconds is not None and seconds > limits.LONGEST_FOCUS:
            raise LimitError(f"A timed focus lasts at most {limits.LONGEST_FOCUS // limits.HOUR} hours.")
        until = None if seconds is None else self.now + seconds
        if call.until_meeting:
            until = self._next_meeting(until)
        change = await quiet.switch(mode, until, consent=call.consent)
        return self._mode_view(change, [] if change or mode is Mode.OBSERVE else quiet.notes_on_entering())

    def _next_meeting(self, latest: Instant | None) -> Instant:
        """With a length as well, whichever comes first."""
        if ends := [end for end in (self.broker.next_meeting(self.now), latest) if end]:
            return min(ends)
        advice = "" if Source.CALENDAR in self.broker.config.sources else " No calendar is on under Sources."
        raise NotFoundError(
            f"No meeting is known in the next {limits.LONGEST_FOCUS // limits.HOUR} hours.{advice}"
        )

    @method
    async def prepare_quiet(self, call: PrepareQuietCall) -> ModeView:
        quiet = self.services.quiet
        change = await quiet.prepare(consent=call.consent)
        await self.services.automatic.check()
        return self._mode_view(change, [] if change else quiet.shortfalls())

    @method
    def automatic_quiet(self, call: AutomaticQuietCall) -> AutomaticView:
        auto, service = self.broker.config.settings.quiet.auto, self.services.automatic
        return AutomaticView(
            meetings=auto.meetings,
            sharing=auto.sharing,
            calls=auto.calls,
            hours=[
                f"{each.mode.capitalize()} {period_words(tidied_period(each.period) or each.period)}"
                for each in auto.hours
            ],
            stored_hours=[each.model_dump(mode="json") for each in auto.hours],
            needs_consent=bool(service.unprepared),
            problems=service.problems(),
        )

    def _mode_view(self, change: str, notes: list[str]) -> ModeView:
        return ModeView(
            mode=self.broker.progress.mode,
            mode_until=optional_iso(self.broker.mode_ends(self.now)),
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
