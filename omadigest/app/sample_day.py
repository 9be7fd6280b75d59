"""The sample day: replayed, or kept live by a daemon inside this process for the panel to talk to."""

import asyncio
import os
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import UTC
from functools import partial
from pathlib import Path
from typing import Any

from omadigest.adapters import paths
from omadigest.adapters.bus.server import Method
from omadigest.adapters.config.files import ConfigFiles
from omadigest.adapters.store.database import Store
from omadigest.api.base import Document
from omadigest.api.encoding import to_data
from omadigest.api.errors import OmaDigestError
from omadigest.api.replay import ReplayView
from omadigest.app.offline import read_fixture
from omadigest.core import limits
from omadigest.core.broker.broker import Broker
from omadigest.core.records.arrival import Notification
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import EntryState
from omadigest.core.records.vocabulary import Mode
from omadigest.core.replay.fixtures import notifications_in
from omadigest.core.replay.runs import replay
from omadigest.core.replay.simulation import Simulation
from omadigest.daemon.main import running
from omadigest.daemon.runtime import Runtime

READER = "sam"


def _notifications() -> list[Notification]:
    day = read_fixture(paths.bundled("fixtures/demo-day.jsonl"), UTC)
    if not isinstance(day, list):
        raise OmaDigestError("The sample day is damaged. Install OmaDigest again.")
    return notifications_in(day)


def _enter_zone(ahead: int) -> None:
    """For this process only. The day's texts name clock times, so its zone has to be its own."""
    hours, minutes = divmod(abs(ahead) // limits.MINUTE, 60)
    os.environ["TZ"] = f"DEMO{'-' if ahead > 0 else '+'}{hours:02}:{minutes:02}" if ahead else "UTC"
    time.tzset()


def replayed() -> ReplayView:
    _enter_zone(0)
    return replay(_notifications(), ConfigFiles(None, None).load(names=[READER]), Mode.BATCH)


class LocalClient:
    """Has the methods of the bus client, and calls the daemon's methods directly."""

    def __init__(self, runtime: Runtime, methods: dict[str, Method], closed: asyncio.Event) -> None:
        self._runtime = runtime
        self._methods = methods
        self.close = closed.set

    async def call(self, method: str, /, **arguments: Any) -> Document:
        return to_data(await self._methods[method](arguments))

    def on_changed(self, callback: Callable[[], object]) -> None:
        self._runtime.changed = partial(asyncio.get_running_loop().call_soon, callback)


@contextmanager
def afternoon() -> Iterator[Callable[[], Awaitable[LocalClient]]]:
    """Moves the day so that it has just ended, whatever the time is now, and gives a way to connect to it."""
    day = _notifications()
    shift = int(time.time() - (day[-1].at or 0)) // limits.MINUTE * limits.MINUTE
    _enter_zone((limits.DAY // 2 - shift) % limits.DAY - limits.DAY // 2)
    moved = [replace(notification, at=(notification.at or 0) + shift) for notification in day]
    hosts: list[asyncio.Task[None]] = []

    async def open_client() -> LocalClient:
        ready: asyncio.Future[LocalClient] = asyncio.get_running_loop().create_future()
        hosts.append(asyncio.create_task(_host(Path(folder), moved, ready)))
        either: list[asyncio.Future[Any]] = [ready, hosts[-1]]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if not ready.done():
            await hosts[-1]
        return ready.result()

    with tempfile.TemporaryDirectory(prefix="omadigest-demo-", ignore_cleanup_errors=True) as folder:
        yield open_client


async def _host(folder: Path, day: list[Notification], ready: "asyncio.Future[LocalClient]") -> None:
    files = ConfigFiles(folder / "config", None)
    files.set_setting("names", [READER])
    with closing(Store(folder)) as store:
        start = day[0].at or 0
        simulation = Simulation(Broker(store.state, files.load(), start), start, Mode.BATCH)
        for notification in day:
            simulation.receive(notification)
        _play_the_reader(simulation.broker, simulation.now)
        runtime, closed = Runtime(simulation.broker, files, store, None), asyncio.Event()
        async with running(runtime) as methods:
            ready.set_result(LocalClient(runtime, methods, closed))
            await closed.wait()


def _play_the_reader(broker: Broker, now: Instant) -> None:
    """The invented reader has dealt with the morning's digests, all but what is still to come."""
    broker.welcomed()
    for digest in broker.digests()[:-1]:
        broker.mark_read(digest, digest.at + limits.MINUTE)
        for entry in (broker.entry(each, now) for each in digest.entry_ids if broker.is_stored(each)):
            if entry.state is EntryState.OPEN and (entry.event_at or 0) < now:
                broker.done([entry.id], now)
