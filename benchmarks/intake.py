"""The daemon's CPU and memory while notifications arrive, beside a bare monitor and beside dunst."""

import asyncio
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from benchmarks import full_stores
from benchmarks.report import Row
from benchmarks.session import private_session
from omadigest.adapters.bus.connection import Connection
from omadigest.core import limits
from omadigest.core.records.arrival import Notification
from tests.support import traffic, usage
from tests.support.bus import running
from tests.support.daemon import running_daemon
from tests.support.pipewire import pipewire_server
from tests.support.popups import FakeServer
from tests.support.servers import dunst_server, x_server

FLOOD = 10_000
STEADY_PACE, STEADY = 100, 1_000
LONE_PACE, LONE = 4, 60
"""Slow enough for each notification to get its own commit."""
IDLE_SECONDS = 20


class Used(NamedTuple):
    cpu: float
    """Seconds for each notification."""
    memory: float


def _wait_until_still(daemon: int) -> None:
    """Asking the daemon whether it has caught up would add to its CPU time."""
    before = None
    while (used := usage.cpu_seconds(daemon)) != before:
        before = used
        time.sleep(3 * limits.COMMIT_DELAY)


@contextmanager
def _bare_monitor(expected: int) -> Iterator[int]:
    with running(sys.executable, "-m", "benchmarks.bare_monitor", stdout=subprocess.PIPE) as monitor:
        monitor.stdout.readline()
        yield monitor.pid
        monitor.terminate()
        if (heard := int(monitor.stdout.readline())) < expected:
            raise RuntimeError(f"The bare monitor heard {heard} of {expected} notifications.")


async def _used(pids: Sequence[int], popups: Sequence[Notification], pace: float) -> list[Used]:
    """The first process is the daemon, which is the last to finish."""
    with closing(await Connection.open()) as sender:
        await asyncio.to_thread(_wait_until_still, pids[0])
        before = [usage.cpu_seconds(pid) for pid in pids]
        await traffic.send_all(sender, popups, pace)
        await asyncio.to_thread(_wait_until_still, pids[0])
    return [
        Used((usage.cpu_seconds(pid) - start) / len(popups), usage.megabytes(pid))
        for pid, start in zip(pids, before, strict=True)
    ]


async def _used_with_plain_server(
    pids: Sequence[int], popups: Sequence[Notification], pace: float
) -> list[Used]:
    with closing((await FakeServer().start()).connection):
        return await _used(pids, popups, pace)


def _beside_monitor(
    popups: Sequence[Notification], pace: float = 0, *, earlier: int = 0
) -> tuple[Used, Used]:
    """The `earlier` popups are heard and digested first, and not measured."""
    with (
        private_session() as (bus, home),
        running_daemon(bus, home) as daemon,
        _bare_monitor(len(popups)) as monitor,
    ):
        pids = [daemon.process.pid, monitor]
        if earlier:
            asyncio.run(_used_with_plain_server(pids, popups[:earlier], 0))
            daemon.call("Digest")
        ours, bare = asyncio.run(_used_with_plain_server(pids, popups[earlier:], pace))
    return ours, bare


def _cpu_row(what: str, ours: Used, bare: Used, target: float | None = 10) -> Row:
    beside = f"bare monitor, {_micro(bare.cpu)}"
    return Row(f"CPU each: {what}", _micro(ours.cpu), beside, ours.cpu / bare.cpu, target)


def _memory_row(what: str, ours: float, bare: float, target: float | None) -> Row:
    return Row(f"Memory: {what}", f"{ours:.1f} MB", f"bare imports, {bare:.1f} MB", ours / bare, target)


def _bare_memory() -> float:
    code = (
        "import asyncio, sqlite3, dbus_next.aio; from pydantic import BaseModel; print(flush=True); input()"
    )
    with running(sys.executable, "-c", code, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as python:
        python.stdout.readline()
        return usage.megabytes(python.pid)


def idle() -> Iterator[Row]:
    with (
        x_server() as display,
        private_session() as (bus, home),
        dunst_server(bus, display),
        pipewire_server(),
        running_daemon(bus, home) as daemon,
    ):
        pid = daemon.process.pid
        daemon.call("Status")
        _wait_until_still(pid)
        (pw_dump,) = map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())
        before = usage.wake_ups(pid) + usage.wake_ups(pw_dump)
        time.sleep(IDLE_SECONDS)
        woken = usage.wake_ups(pid) + usage.wake_ups(pw_dump) - before
        memory, added = usage.megabytes(pid), usage.megabytes(pw_dump)
    bare = _bare_memory()
    yield _memory_row("idle", memory, bare, 2.3)
    yield _memory_row("idle, with its pw-dump", memory + added, bare, None)
    yield Row(f"Wake-ups in {IDLE_SECONDS} s, idle", str(woken), "no timer is due", woken, 0)


def floods() -> Iterator[Row]:
    for shape, stream in traffic.SHAPES.items():
        ours, bare = _beside_monitor(traffic.first(stream(), FLOOD))
        yield _cpu_row(f"flood, {shape}", ours, bare)._replace(family="flood CPU")
        memory = _memory_row(f"after flood, {shape}", ours.memory, _bare_memory(), 3.2)
        yield memory._replace(family="flood memory")


def paced() -> Iterator[Row]:
    day = traffic.first(traffic.workdays(), STEADY + LONE)
    yield _cpu_row(f"{STEADY_PACE} a second", *_beside_monitor(day[:STEADY], STEADY_PACE))
    yield _cpu_row(f"{LONE_PACE} a second", *_beside_monitor(day, LONE_PACE, earlier=STEADY))
    # Mostly the phrase tables, which are built once, when a language is first met.
    yield _cpu_row(f"the first {LONE} after a start", *_beside_monitor(day[:LONE], LONE_PACE), target=None)


def long_bodies() -> Iterator[Row]:
    """A long body is the short one, and then the day's other bodies up to the limit."""
    day = traffic.first(traffic.workdays(), STEADY + LONE)
    filler = " ".join(popup.body for popup in day)
    lengthened = [
        replace(popup, body=f"{popup.body} {filler[number * 100 :]}"[: limits.BODY_LENGTH])
        for number, popup in enumerate(day[STEADY:])
    ]
    short, _ = _beside_monitor(day, LONE_PACE, earlier=STEADY)
    long, _ = _beside_monitor(day[:STEADY] + lengthened, LONE_PACE, earlier=STEADY)
    beside = f"short body, {_micro(short.cpu)}"
    yield Row("CPU each: a body at the length limit", _micro(long.cpu), beside, long.cpu / short.cpu, 10)


def full() -> Iterator[Row]:
    """For scale: few users will have every store at its limit."""
    day = traffic.first(islice(traffic.workdays(), full_stores.ARRIVALS, None), STEADY + LONE)
    with private_session() as (bus, home):
        full_stores.fill()
        with running_daemon(bus, home) as daemon, _bare_monitor(len(day)) as monitor:
            pids = [daemon.process.pid, monitor]
            asyncio.run(_used_with_plain_server(pids, day[:STEADY], 0))
            daemon.call("Digest")
            ours, bare = asyncio.run(_used_with_plain_server(pids, day[STEADY:], LONE_PACE))
    yield _cpu_row(f"{LONE_PACE} a second, full stores", ours, bare, target=None)


def dunst() -> Iterator[Row]:
    """dunst draws popups, and we read and store them. It cannot keep a faster pace."""
    popups = traffic.first(traffic.workdays(), LONE)
    with (
        x_server() as display,
        private_session() as (bus, home),
        dunst_server(bus, display) as server,
        running_daemon(bus, home) as daemon,
    ):
        ours, its = asyncio.run(_used([daemon.process.pid, server.process.pid], popups, LONE_PACE))
    what = f"{LONE_PACE} a second, on dunst"
    yield Row(f"CPU each: {what}", _micro(ours.cpu), f"dunst, {_micro(its.cpu)}", ours.cpu / its.cpu, 0.25)
    beside = f"dunst, {its.memory:.1f} MB"
    yield Row(f"Memory: {what}", f"{ours.memory:.1f} MB", beside, ours.memory / its.memory, None)


def _micro(seconds: float) -> str:
    return f"{seconds * 1e6:,.0f} µs"
