"""The panel beside an empty QML window, on a real X server and a real daemon whose stores are full.

Run it alone with `python -m benchmarks.panel`. Each figure is the best of a few runs, with QML's cache warm.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from benchmarks import full_stores
from benchmarks.report import Row
from tests.support.bus import private_bus, running
from tests.support.daemon import omadigest, running_daemon, write_config
from tests.support.servers import x_server

RUNS = 3
BUDGET = 0.1
SETTLING = 2
HIDDEN = 10


@contextmanager
def _session() -> Iterator[None]:
    with tempfile.TemporaryDirectory(prefix="omadigest-") as name, x_server() as display:
        home = Path(name)
        with private_bus(home / "run") as bus:
            private = {f"XDG_{kind}_HOME": f"{name}/{kind}" for kind in ("CONFIG", "STATE", "DATA", "CACHE")}
            private |= {"HOME": name, "XDG_RUNTIME_DIR": f"{name}/run", "DISPLAY": display}
            private |= {f"DBUS_{kind}_BUS_ADDRESS": bus.address for kind in ("SESSION", "SYSTEM")}
            # An installed package has its bytecode, so it is kept here even where that is switched off.
            private |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{name}/bytecode"}
            with patch.dict(os.environ, private, QT_QPA_PLATFORM="xcb", QT_QUICK_BACKEND="software"):
                write_config("settings.toml", 'names = ["sam"]\nschedule = []\n')
                full_stores.fill()
                with running_daemon(bus, home):
                    yield


@contextmanager
def _probe(name: str) -> Iterator[tuple[int, object]]:
    """The running child's process id, and what it reported."""
    command = (sys.executable, "-m", "benchmarks.panel_probe", name)
    with running(*command, stdout=subprocess.PIPE, cwd=Path(__file__).parent.parent) as child:
        yield child.pid, json.loads(child.stdout.readline())


def _start(name: str) -> tuple[float, float]:
    """CPU seconds to the first frame, and megabytes once it has settled."""
    with _probe(name) as (pid, seconds):
        time.sleep(SETTLING)
        resident_pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        return seconds, resident_pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def _busy_seconds(pid: int) -> float:
    return (
        sum(int(task.read_text().split()[0]) for task in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9
    )


def _hidden() -> float:
    with _probe("panel") as (pid, _):
        time.sleep(SETTLING)
        omadigest("panel", "--toggle", check=True)
        time.sleep(SETTLING)
        before = _busy_seconds(pid)
        time.sleep(HIDDEN)
        return max(0.0, _busy_seconds(pid) - before)


def _pages() -> dict[str, float]:
    with _probe("pages") as (_, seconds):
        return seconds


def measure() -> list[Row]:
    with _session():
        starts = [(*_start("empty"), *_start("panel")) for _ in range(RUNS + 1)]
        empty_cpu, empty_memory, cpu, memory = map(min, zip(*starts, strict=True))
        visits = [_pages() for _ in range(RUNS + 1)]
        idle = _hidden()
    opening = {page: min(visit[page] for visit in visits) for page in visits[0]}
    return [
        Row("Panel: CPU to first frame", _ms(cpu), f"empty window, {_ms(empty_cpu)}", cpu / empty_cpu, 2),
        Row(
            "Panel: memory",
            f"{memory:.0f} MB",
            f"empty window, {empty_memory:.0f} MB",
            memory / empty_memory,
            1.6,
        ),
        Row(f"Panel: CPU in {HIDDEN} s hidden", _ms(idle), f"{HIDDEN} s", idle / HIDDEN, 0),
        *(
            Row(
                f"Panel: {page}, with full stores",
                _ms(seconds),
                f"budget, {_ms(BUDGET)}",
                seconds / BUDGET,
                1,
            )
            for page, seconds in opening.items()
        ),
    ]


def _ms(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms"


if __name__ == "__main__":
    print(*measure(), sep="\n")
