"""The daemon's services in the test's own process: quick to start, and a fake server can answer them."""

import time
from contextlib import asynccontextmanager, closing

from omadigest.adapters import paths
from omadigest.adapters.bus.connection import Connection
from omadigest.adapters.bus.names import DAEMON
from omadigest.adapters.bus.server import serve
from omadigest.adapters.config.files import ConfigFiles
from omadigest.adapters.store.database import Store
from omadigest.api.encoding import to_data
from omadigest.core.broker.broker import Broker
from omadigest.daemon.main import running
from omadigest.daemon.runtime import Runtime
from tests.support.daemon import write_config


@asynccontextmanager
async def services(settings="schedule = []\n"):
    """Yields a function that calls a method. They are served on the bus too."""
    write_config("settings.toml", settings)
    paths.state_folder().mkdir(mode=0o700, exist_ok=True)
    files = ConfigFiles(paths.config_folder(), None)
    with closing(await Connection.open()) as ours, closing(Store(paths.state_folder())) as store:
        runtime = Runtime(Broker(store.state, files.load(), time.time()), files, store, ours)
        async with running(runtime) as methods:
            with closing(await serve(ours, DAEMON, methods)) as endpoint:
                runtime.changed = endpoint.changed

                async def call(method, /, **arguments):
                    return to_data(await methods[method](arguments))

                yield call
