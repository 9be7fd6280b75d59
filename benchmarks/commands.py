"""What the user waits for: `status`, an agent's hook, **+** and `replay`."""

import asyncio
import json
import resource
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from benchmarks.report import Row, milliseconds
from benchmarks.session import private_session
from omadigest.adapters import paths
from omadigest.adapters.bus.client import Client
from omadigest.adapters.config.files import ConfigFiles
from omadigest.adapters.store.database import Store
from omadigest.core.broker.broker import Broker
from omadigest.core.records.arrival import Notification
from omadigest.core.records.vocabulary import Mode
from tests.support import traffic, usage
from tests.support.daemon import running_daemon

OMADIGEST = str(Path(sys.executable).with_name("omadigest"))
STARTS = 15
RUNS = 3
PAIRS = 5
FEW, MANY = 1_000, 10_000
DIGEST_BUDGET = 0.2
TOOL_CALL = b'{"hook_event_name": "PostToolUse", "session_id": "one"}'


def _cpu_of(*command: str, feed: bytes = b"") -> float:
    def children() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = children()
    subprocess.run(command, input=feed, stdout=subprocess.DEVNULL, check=True)
    return children() - before


def status() -> Iterator[Row]:
    with private_session() as (bus, home), running_daemon(bus, home):
        runs = [
            (
                _cpu_of(OMADIGEST, "status"),
                _cpu_of(OMADIGEST, "hook", "claude-code", feed=TOOL_CALL),
                _cpu_of(sys.executable, "-c", "import dbus_next.aio"),
            )
            for _ in range(STARTS)
        ]
    *ours, bare = map(min, zip(*runs, strict=True))
    beside = f"import dbus_next.aio, {milliseconds(bare)}"
    for command, seconds in zip(("status", "hook"), ours, strict=True):
        yield Row(f"omadigest {command}", milliseconds(seconds), beside, seconds / bare, 2.5)


def _store_pending(folder: Path, popups: Iterator[Notification], number: int) -> None:
    """In focus, so that no review takes them before **+** does."""
    folder.mkdir(mode=0o700)
    with closing(Store(folder)) as store:
        broker = Broker(store.state, ConfigFiles(paths.config_folder(), None).load(), time.time())
        broker.set_mode(Mode.FOCUS, time.time())
        while broker.pending_count < number:
            broker.receive(next(popups), time.time())
        if changes := store.state.changes():
            store.commit(changes)


async def _press_plus(pid: int, pending: int) -> float:
    """The daemon's CPU and the client's, from the request to the decoded reply."""
    with closing(await Client.open()) as client:
        if (found := (await client.call("Status"))["pending"]) != pending:
            raise RuntimeError(f"{found} items are pending, not {pending}.")
        before = usage.cpu_seconds(pid) + time.process_time()
        await client.call("Digest")
        return usage.cpu_seconds(pid) + time.process_time() - before


def _plus(shape: str) -> tuple[float, float]:
    """On few and on many. A shared machine's speed swings, so they take turns, and the median pair counts."""
    with private_session() as (bus, home):

        def press(pending: int) -> float:
            shutil.copytree(home / f"backlog-{pending}", paths.state_folder())
            with running_daemon(bus, home) as daemon:
                seconds = asyncio.run(_press_plus(daemon.process.pid, pending))
            shutil.rmtree(paths.state_folder())
            return seconds

        for pending in (FEW, MANY):
            _store_pending(home / f"backlog-{pending}", traffic.SHAPES[shape](), pending)
        pairs = [(press(FEW), press(MANY)) for _ in range(PAIRS)]
    return sorted(pairs, key=lambda pair: pair[1] / pair[0])[PAIRS // 2]


def plus() -> Iterator[Row]:
    for shape in traffic.SHAPES:
        few, many = _plus(shape)
        yield Row(
            f"+ on 1,000: {shape}",
            milliseconds(few),
            f"budget, {milliseconds(DIGEST_BUDGET)}",
            few / DIGEST_BUDGET,
            1,
            family="+ on few",
        )
        yield Row(
            f"+ on 10,000: {shape}",
            milliseconds(many),
            f"1,000 items, {milliseconds(few)}",
            many / few,
            12,
            family="+ on many",
        )


def _replay(file: Path, popups: Sequence[Notification]) -> float:
    fields = ("app_name", "summary", "body", "hints")
    file.write_text("\n".join(json.dumps({name: getattr(each, name) for name in fields}) for each in popups))
    return min(_cpu_of(OMADIGEST, "replay", "--json", str(file)) for _ in range(RUNS))


def replay() -> Iterator[Row]:
    with private_session() as (_, home):
        for shape, stream in traffic.SHAPES.items():
            few, many = (_replay(home / "day.jsonl", traffic.first(stream(), size)) for size in (200, 2_000))
            yield Row(
                f"replay of 2,000: {shape}",
                milliseconds(many),
                f"200 items, {milliseconds(few)}",
                many / few,
                12,
                family="replay",
            )
