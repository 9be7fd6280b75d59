"""Which causes of an automatic quiet hold at a given time, and when that next changes."""

from collections.abc import Iterable, Iterator

from omadigest.core import limits
from omadigest.core.config import CurrentConfig
from omadigest.core.documents import DocumentError
from omadigest.core.records.base import Instant
from omadigest.core.records.busy import Booking, Busy, Capture, Cause
from omadigest.core.records.vocabulary import Mode
from omadigest.core.rules.periods import covers, next_edge, tidied_period
from omadigest.core.settings.quiet import AutoSettings


def check_hours(settings: AutoSettings) -> None:
    for index, each in enumerate(settings.hours):
        path = ("quiet", "auto", "hours", index)
        try:
            period = tidied_period(each.period)
        except DocumentError as error:
            raise DocumentError((*path, "hours"), str(error)) from None
        if period is None:
            raise DocumentError(path, "Give the days or hours that are to be quiet.")


class _Steadied:
    """A signal that is believed once it has lasted, so that a short one or a gap switches nothing."""

    def __init__(self, delay: float, *, was_on: bool) -> None:
        self._delay = delay
        self._before = self._after = was_on
        self._told_at: Instant | None = None
        self.turns_at: Instant = 0

    def tell(self, now: Instant, *, on: bool) -> None:
        if self._told_at is None:
            # What ended while nothing was running has no gap to bridge.
            self._before = self._after = self._before and on
            self._told_at = now
        if on != self._after:
            self._before, self._after, self._told_at = self.is_on(now), on, now
            self.turns_at = now + (self._delay if on else limits.CAPTURE_GAP)

    def is_on(self, now: Instant) -> bool:
        return self._before if (self._told_at or 0) <= now < self.turns_at else self._after


class Causes:
    def __init__(self, config: CurrentConfig, remembered: Iterable[Busy]) -> None:
        """What was `remembered` from before a restart is believed until the host knows better."""
        self._config = config
        ends = {each.cause: each.until for each in remembered}
        self._signals = {
            Cause.SHARING: _Steadied(limits.SHARING_DELAY, was_on=Cause.SHARING in ends),
            Cause.CALL: _Steadied(limits.CALL_DELAY, was_on=Cause.CALL in ends),
        }
        end = ends.get(Cause.MEETING)
        self._remembered = [Booking(start=end - limits.LONGEST_MEETING, end=end)] if end else []
        self._bookings: list[Booking] = []

    def captured(self, capture: Capture, now: Instant) -> None:
        self._signals[Cause.SHARING].tell(now, on=capture.sharing)
        self._signals[Cause.CALL].tell(now, on=capture.call)

    def booked(self, bookings: Iterable[Booking], *, whole: bool) -> None:
        """`whole` says that every calendar has been read."""
        self._bookings = list(bookings)
        if whole:
            self._remembered = []

    def next_meeting(self, now: Instant) -> Instant | None:
        return min((each.start for each in self._bookings if each.start > now), default=None)

    def at(self, now: Instant) -> tuple[Busy, ...]:
        settings = self._config().settings.quiet.auto
        wanted = {Cause.SHARING: settings.sharing, Cause.CALL: settings.calls}
        busy = [
            Busy(cause=cause)
            for cause, signal in self._signals.items()
            if wanted[cause] and signal.is_on(now)
        ]
        if ends := [each.end for each in self._meetings() if each.start <= now < each.end]:
            busy.insert(0, Busy(cause=Cause.MEETING, until=max(ends)))
        if self._hours_modes(now):
            busy.append(Busy(cause=Cause.HOURS, until=self._end_of_hours(now)))
        return tuple(busy)

    def mode_for(self, busy: Iterable[Busy], now: Instant) -> Mode:
        """The quietest that any of them asks for."""
        modes = {
            mode
            for each in busy
            for mode in (self._hours_modes(now) if each.cause is Cause.HOURS else (Mode.FOCUS,))
        }
        return next((mode for mode in (Mode.FOCUS, Mode.BATCH) if mode in modes), Mode.OBSERVE)

    def changes(self, now: Instant) -> Iterator[Instant]:
        """Times to come at which `at` may answer otherwise. The first such time is among them."""
        settings = self._config().settings.quiet.auto
        times = [edge for each in self._meetings() for edge in (each.start, each.end)]
        if settings.sharing or settings.calls:
            times += [signal.turns_at for signal in self._signals.values()]
        return (time for time in (*times, *self._hours_edges(now)) if time > now)

    def _meetings(self) -> list[Booking]:
        """A longer event is a conference or a day out of the office, which must not cost a day's popups."""
        if not self._config().settings.quiet.auto.meetings:
            return []
        known = (*self._bookings, *self._remembered)
        return [each for each in known if each.end - each.start <= limits.LONGEST_MEETING]

    def _hours_modes(self, now: Instant) -> list[Mode]:
        config = self._config()
        hours = config.settings.quiet.auto.hours
        return [Mode(each.mode) for each in hours if covers(each.period, now, config.zone)]

    def _hours_edges(self, now: Instant) -> list[Instant]:
        config = self._config()
        edges = (next_edge(each.period, now, config.zone) for each in config.settings.quiet.auto.hours)
        return [edge for edge in edges if edge is not None]

    def _end_of_hours(self, now: Instant) -> Instant | None:
        """Hours that touch are one stretch. None if they fill the week."""
        end = now
        while (edges := self._hours_edges(end)) and end < now + 7 * limits.DAY:
            end = min(edges)
            if not self._hours_modes(end):
                return end
        return None
