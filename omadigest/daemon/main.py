"""The daemon's life: lock, load, start the services, serve, and stop cleanly."""

import asyncio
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
from omadigest.api.errors import OmaDigestError, StorageError
from omadigest.core.broker.broker import Broker
from omadigest.daemon.methods.all import methods
from omadigest.daemon.runtime import Runtime
from omadigest.daemon.services.all import Services

log = logging.getLogger(__name__)


@asynccontextmanager
async def running(runtime: Runtime) -> AsyncIterator[dict[str, Method]]:
    """Starts the services, and gives the methods."""
    async with AsyncExitStack() as stack:
        stack.push_async_callback(runtime.close)
        services = Services(runtime)
        with runtime.starting():
            for service in services:
                await service.start()
                runtime.on_reload.append(service.reconfigured)
                stack.push_async_callback(service.stop)
        yield methods(runtime, services)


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
            async with running(runtime) as served:
                # The name comes last, so whoever sees it knows that notifications are being heard.
                with closing(await serve(bus, DAEMON, served)) as endpoint:
                    runtime.changed = endpoint.changed
                    bus.closed.add_done_callback(lambda _: stopped.set())
                    await stopped.wait()
                    bus_is_gone = bus.closed.done()
    if runtime.failed_write:
        raise StorageError(f"The latest changes could not be saved to {store.path}. Is the disk full?")
    if bus_is_gone:
        raise OmaDigestError(
            "The session bus went away. All was saved; start OmaDigest again when it is back."
        )


def _log_unhandled(_loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    log_failure("The event loop", context.get("exception") or RuntimeError())
