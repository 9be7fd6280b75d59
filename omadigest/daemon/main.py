"""The daemon's life: lock, load, start the services, serve, and stop cleanly."""

import asyncio
import gc
import logging
import signal
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from typing import Any

from omadigest.adapters import paths
from omadigest.adapters.bus.connection import Connection
from omadigest.adapters.bus.names import DAEMON
from omadigest.adapters.bus.server import Method, NameTakenError, serve
from omadigest.adapters.config.files import ConfigFiles
from omadigest.adapters.failures import log_failure
from omadigest.adapters.store.database import Store
from omadigest.adapters.store.folder import locked
from omadigest.api.errors import OmaDigestError
from omadigest.core.broker.broker import Broker
from omadigest.daemon.runtime import Runtime
from omadigest.daemon.services import SERVICES

log = logging.getLogger(__name__)

# Records form no cycles, and by default a flood or a large digest has them all searched several times.
_OBJECTS_BETWEEN_COLLECTIONS = 5_000


@asynccontextmanager
async def running(runtime: Runtime) -> AsyncIterator[dict[str, Method]]:
    """Starts the services, and gives their commands."""
    async with AsyncExitStack() as stack:
        stack.push_async_callback(runtime.close)
        runtime.services += [kind(runtime) for kind in SERVICES]
        with runtime.starting():
            for service in runtime.services:
                await service.start()
                stack.push_async_callback(service.stop)
        yield {name: method for service in runtime.services for name, method in service.commands()}


async def run_daemon() -> None:
    loop = asyncio.get_running_loop()
    loop.set_exception_handler(_log_unhandled)
    stopped = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        loop.add_signal_handler(number, stopped.set)

    folder = paths.state_folder()
    with closing(await Connection.open()) as bus, locked(folder):
        if await bus.owner(DAEMON):
            raise NameTakenError(DAEMON)
        with closing(Store(folder)) as store:
            files = ConfigFiles(paths.config_folder(), folder / "last-good")
            runtime = Runtime(Broker(store.state, files.load(), time.time()), files, store, bus)
            for problem in (*files.problems, *runtime.problems.values()):
                log.warning("%s", problem)
            async with running(runtime) as commands:
                # The name comes last, so whoever sees it knows that notifications are being heard.
                with closing(await serve(bus, DAEMON, commands)) as endpoint:
                    runtime.changed = endpoint.changed
                    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
                    gc.freeze()  # What start-up built stays, so no collection need walk it.
                    bus.closed.add_done_callback(lambda _: stopped.set())
                    await stopped.wait()
                    bus_is_gone = bus.closed.done()
    if runtime.failed_write:
        raise OmaDigestError(f"The latest changes could not be saved to {store.path}. Is the disk full?")
    if bus_is_gone:
        raise OmaDigestError(
            "The session bus went away. All was saved; start OmaDigest again when it is back."
        )


def _log_unhandled(_loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    log_failure("The event loop", context.get("exception") or RuntimeError())
