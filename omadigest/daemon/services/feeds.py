"""Keeps one feed read, in a task of its own, and knows how that is going."""

import asyncio
from collections.abc import Callable, Iterable
from enum import StrEnum

from omadigest.adapters.alarm import Alarm
from omadigest.adapters.failures import log_failure
from omadigest.adapters.sources.feed import Feed, FeedReading, UnavailableError
from omadigest.api.errors import OmaDigestError
from omadigest.core import limits
from omadigest.core.broker.feeds import FeedIntake
from omadigest.core.records.base import Instant, record
from omadigest.core.records.vocabulary import Source
from omadigest.daemon.runtime import Runtime


class Health(StrEnum):
    """Of several feeds, the earliest here speaks for their source."""

    ERROR = "error"
    STARTING = "starting"
    OK = "ok"
    UNAVAILABLE = "unavailable"


@record
class Attempt:
    health: Health
    note: str = ""
    at: Instant | None = None
    reading: FeedReading | None = None


def overall(attempts: Iterable[Attempt]) -> Health:
    return min((each.health for each in attempts), key=list(Health).index, default=Health.UNAVAILABLE)


async def attempt(feed: Feed, now: Instant) -> Attempt:
    """Whatever the feed does, this returns in time."""
    try:
        async with asyncio.timeout(limits.SOURCE_WAIT):
            reading = await feed.read(now)
    except UnavailableError as error:
        return Attempt(health=Health.UNAVAILABLE, note=str(error), at=now)
    except OmaDigestError as error:
        return Attempt(health=Health.ERROR, note=str(error), at=now)
    except TimeoutError:
        return Attempt(health=Health.ERROR, note="It did not answer in time.", at=now)
    except Exception as error:
        return _not_understood(error, now)
    health = Health.ERROR if reading.trouble else Health.OK
    note = " ".join(filter(None, (reading.trouble, reading.remark)))
    return Attempt(health=health, note=note, at=now, reading=reading)


def _not_understood(error: Exception, now: Instant) -> Attempt:
    log_failure("A source", error)
    note = f"Its answer was not understood ({type(error).__name__})."
    return Attempt(health=Health.ERROR, note=note, at=now)


class Poller:
    def __init__(
        self, runtime: Runtime, source: Source, label: str, feed: Feed, was_read: Callable[[], None]
    ) -> None:
        self.feed = feed
        self._was_read = was_read
        self.intake = FeedIntake(runtime.broker, source, feed.name, is_agenda=feed.is_agenda)
        self.last = Attempt(health=Health.STARTING)
        self._runtime = runtime
        self._label = f"{label} ({feed.name})"
        self._failures = 0
        self._reading_since: Instant | None = None
        self._read = asyncio.Event()
        self._alarm = Alarm(feed.stirred.set)
        self._task = runtime.spawn(self._run())

    def close(self) -> None:
        self._task.cancel()
        self._alarm.close()
        self.feed.close()
        self._runtime.problems.pop(self.intake.id, None)

    @property
    def shortfall(self) -> str:
        """Why a digest may lack what this feed has."""
        if self.last.health is Health.STARTING:
            return f"{self._label} was not read. It has not answered yet."
        return self._runtime.problems.get(self.intake.id, "")

    async def refresh(self) -> None:
        """Reads now, if that is allowed. It does not wait for a feed that is failing or slow."""
        now = self._runtime.now()
        if self._reading_since is None:
            if now < self.feed.not_before:
                return
            self._read.clear()
            self.feed.stirred.set()
        if not self._failures and now - (self._reading_since or now) < limits.SOURCE_WAIT_FOR_DIGEST:
            await self._read.wait()

    async def _run(self) -> None:
        while True:
            # The alarm also rings when the clock is set.
            if 0 < self.feed.not_before - self._runtime.now() <= limits.DAY:
                self.feed.stirred.clear()
                self._alarm.set(self.feed.not_before)
            else:
                await self._poll()
            await self.feed.stirred.wait()
            # Signals come in bursts.
            await asyncio.sleep(limits.SOURCE_GATHER)

    async def _poll(self) -> None:
        runtime = self._runtime
        self.feed.stirred.clear()
        self._read.clear()
        self._reading_since = started = runtime.now()
        outcome = await attempt(self.feed, started)
        self._reading_since = None
        if reading := outcome.reading:
            try:
                self.intake.take(reading.findings[-limits.SOURCE_MARKS :], runtime.now(), whole=reading.whole)
                self.intake.take_read(reading.read, runtime.now())
            except Exception as error:
                outcome = _not_understood(error, started)
        if outcome.reading:
            self._failures, wait = 0, outcome.reading.again_in
        else:
            wait = min(limits.SOURCE_RETRY * 2**self._failures, limits.SOURCE_LONGEST_RETRY)
            self._failures += 1
        if wait is not None:
            self._alarm.set(max(runtime.now() + wait, self.feed.not_before))
        # The reading holds raw text, which is not kept.
        self.last = Attempt(health=outcome.health, note=outcome.note, at=outcome.at)
        runtime.problems.pop(self.intake.id, None)
        if outcome.health is Health.ERROR:
            cause = f" in full. {outcome.reading.trouble}" if outcome.reading else f". {outcome.note}"
            runtime.problems[self.intake.id] = f"{self._label} was not read{cause}"
        self._read.set()
        self._was_read()
        runtime.soon()
        runtime.changed()
