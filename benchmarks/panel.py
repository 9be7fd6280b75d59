"""The panel beside an empty QML window, on a real X server and a real daemon whose stores are full.

A start is the median of paired runs and a page the best of a few, with QML's cache warm.
"""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks import full_stores
from benchmarks.report import Row, milliseconds
from benchmarks.session import private_session
from tests.support import usage
from tests.support.bus import running
from tests.support.daemon import omadigest, running_daemon
from tests.support.servers import x_server

RUNS = 3
STARTS = 9
BUDGET = 0.1
SETTLING = 2
HIDDEN = 10


@contextmanager
def _session() -> Iterator[None]:
    qt = {"QT_QPA_PLATFORM": "xcb", "QT_QUICK_BACKEND": "software"}
    with x_server() as display, private_session(DISPLAY=display, **qt) as (bus, home):
        full_stores.fill()
        with running_daemon(bus, home):
            yield


@contextmanager
def _probe(name: str) -> Iterator[tuple[int, Any]]:
    """The running child's process id, and what it reported."""
    command = (sys.executable, "-m", "benchmarks.panel_probe", name)
    with running(*command, stdout=subprocess.PIPE, cwd=Path(__file__).parent.parent) as child:
        yield child.pid, json.loads(child.stdout.readline())


def _start(name: str) -> tuple[float, float]:
    """CPU seconds to the first frame, and megabytes once it has settled."""
    with _probe(name) as (pid, seconds):
        time.sleep(SETTLING)
        return seconds, usage.megabytes(pid)


def _hidden() -> float:
    with _probe("panel") as (pid, _):
        time.sleep(SETTLING)
        omadigest("panel", "--toggle", check=True)
        time.sleep(SETTLING)
        before = usage.cpu_seconds(pid)
        time.sleep(HIDDEN)
        return max(0.0, usage.cpu_seconds(pid) - before)


def _pages() -> dict[str, float]:
    with _probe("pages") as (_, seconds):
        return dict(seconds)


def measure() -> list[Row]:
    with _session():
        _start("panel")
        # A shared machine's speed swings, so each start is set beside the one just before it.
        starts = [(*_start("empty"), *_start("panel")) for _ in range(STARTS)]
        empty_cpu, empty_memory, cpu, memory = sorted(starts, key=lambda run: run[2] / run[0])[STARTS // 2]
        visits = [_pages() for _ in range(RUNS + 1)]
        idle = _hidden()
    opening = {page: min(visit[page] for visit in visits) for page in visits[0]}
    return [
        Row(
            "Panel: CPU to first frame",
            milliseconds(cpu),
            f"empty window, {milliseconds(empty_cpu)}",
            cpu / empty_cpu,
            2.5,
        ),
        Row(
            "Panel: memory",
            f"{memory:.0f} MB",
            f"empty window, {empty_memory:.0f} MB",
            memory / empty_memory,
            1.9,
        ),
        Row(f"Panel: CPU in {HIDDEN} s hidden", milliseconds(idle), f"{HIDDEN} s", idle / HIDDEN, 0),
        *(
            Row(
                f"Panel: {page}, with full stores",
                milliseconds(seconds),
                f"budget, {milliseconds(BUDGET)}",
                seconds / BUDGET,
                1,
                family="" if page.startswith("refresh") else "pages",
            )
            for page, seconds in opening.items()
        ),
    ]
