"""Observe, focus and batch, the user's own do-not-disturb, and when each ends in a return digest."""

from omadigest.api.errors import BadInputError
from omadigest.core import limits
from omadigest.core.effects import ModeChanged, Outbox
from omadigest.core.records.base import Instant
from omadigest.core.records.busy import Busy
from omadigest.core.records.desktop import Desktop
from omadigest.core.records.vocabulary import Mode
from omadigest.core.state import Marks


class Modes:
    def __init__(self, marks: Marks, outbox: Outbox) -> None:
        self._marks = marks
        self._outbox = outbox
        self._locked_since: Instant | None = None
        self.desktop = Desktop()
        self.is_screen_shared = False

    @property
    def is_quiet(self) -> bool:
        return self._marks.progress.mode is not Mode.OBSERVE

    def switch(self, mode: Mode, now: Instant, until: Instant | None) -> None:
        if until is not None and (mode is not Mode.FOCUS or until <= now):
            raise BadInputError("Only focus can be timed, and its end must lie ahead.")
        before = self._marks.progress
        if mode is before.mode:
            self._marks.advance(mode_until=until, busy=())
            return
        chosen = Mode.OBSERVE if before.busy else before.mode
        self._marks.advance(mode=mode, mode_since=now, mode_until=until, mode_before=chosen, busy=())
        if before.mode is Mode.FOCUS or mode is Mode.OBSERVE:
            self._marks.advance(returning_from=before.mode_since)
        self._outbox.add(ModeChanged(mode=mode))

    def follow(self, mode: Mode, busy: tuple[Busy, ...], now: Instant) -> None:
        """Takes the mode that `busy` calls for, unless the user has chosen one. One spell has one return."""
        before = self._marks.progress
        has_run_out = before.mode_until is not None and before.mode_until <= now
        is_free = before.busy or (before.mode_before if has_run_out else before.mode) is Mode.OBSERVE
        if before.busy and not busy:
            self.switch(Mode.OBSERVE, now, None)
        elif busy and is_free and (mode, busy) != (before.mode, before.busy):
            since = before.mode_since if self.is_quiet else now
            self._marks.advance(
                mode=mode, mode_since=since, mode_until=None, mode_before=Mode.OBSERVE, busy=busy
            )
            if mode is not before.mode:
                self._outbox.add(ModeChanged(mode=mode))

    def end_focus_if_due(self, now: Instant) -> None:
        progress = self._marks.progress
        if progress.mode_until is None:
            return
        if progress.mode_until <= now:
            self.switch(progress.mode_before, now, None)
        elif now < progress.mode_since:
            # The clock was set back, which must not keep popups off for longer than was asked.
            length = progress.mode_until - progress.mode_since
            self._marks.advance(mode_since=now, mode_until=now + length)

    def see(self, desktop: Desktop, now: Instant) -> None:
        self.desktop = desktop
        progress = self._marks.progress
        absent_since = None
        if desktop.user_dnd and progress.away_since is None:
            self._marks.advance(away_since=now)
        elif desktop.has_server and not desktop.user_dnd and progress.away_since is not None:
            self._marks.advance(away_since=None)
            absent_since = progress.away_since if progress.mode is not Mode.FOCUS else None

        if desktop.locked and self._locked_since is None:
            self._locked_since = now
        elif not desktop.locked and self._locked_since is not None:
            was_long = now - self._locked_since >= limits.LONG_ABSENCE
            if was_long and not self.is_quiet and not desktop.user_dnd:
                absent_since = self._locked_since
            self._locked_since = None
        if absent_since is not None:
            self._marks.advance(returning_from=absent_since)
