"""Quiet that starts and ends by itself, and gives way to whatever the user chooses."""

from dataclasses import replace

from omadigest.core import limits
from omadigest.core.config import CurrentConfig
from omadigest.core.quiet.causes import Causes
from omadigest.core.quiet.modes import Modes
from omadigest.core.records.base import Instant
from omadigest.core.records.busy import Busy, Cause
from omadigest.core.records.vocabulary import Mode
from omadigest.core.state import Marks


class Automatic:
    def __init__(self, marks: Marks, config: CurrentConfig, modes: Modes) -> None:
        self._marks = marks
        self._modes = modes
        self.causes = Causes(config, (*marks.progress.declined, *marks.progress.busy))
        self.is_allowed: bool | None = None
        """Whether popups can be held with nothing to ask the user first. None until the host has looked."""

    def choose(self, mode: Mode, now: Instant, until: Instant | None) -> None:
        """Leaving quiet, or focus for batch, also turns down the causes that hold now, while they last."""
        self._modes.switch(mode, now, until)
        if mode is not Mode.FOCUS:
            busy = self.causes.at(now)
            self._decline(tuple(replace(each, until=each.until or now + limits.DAY) for each in busy))

    def follow(self, now: Instant) -> None:
        if self.is_allowed is None:
            return
        holding = {each.cause for each in self.causes.at(now)}
        declined = self._marks.progress.declined
        self._decline(tuple(each for each in declined if each.cause in holding and now < (each.until or 0)))
        busy = self._heeded(now) if self.is_allowed else ()
        self._modes.follow(self.causes.mode_for(busy, now), busy, now)

    def _decline(self, declined: tuple[Busy, ...]) -> None:
        if declined != self._marks.progress.declined:
            self._marks.advance(declined=declined)

    def _heeded(self, at: Instant) -> tuple[Busy, ...]:
        declined = {each.cause for each in self._marks.progress.declined if at < (each.until or 0)}
        return tuple(each for each in self.causes.at(at) if each.cause not in declined)

    def next_wake(self, now: Instant) -> Instant | None:
        declined = (each.until for each in self._marks.progress.declined if each.until and each.until > now)
        return min((*self.causes.changes(now), *declined), default=None)

    def mode_ends(self, now: Instant) -> Instant | None:
        """For an automatic mode, None while a call or a shared screen leaves that open."""
        progress, end = self._marks.progress, now
        if not progress.busy:
            return progress.mode_until
        if any(each.cause in (Cause.SHARING, Cause.CALL) for each in progress.busy):
            return None
        while (change := self.next_wake(end)) and change < now + 7 * limits.DAY:
            end = change
            if self.causes.mode_for(self._heeded(end), end) is not progress.mode:
                return end
        return None
