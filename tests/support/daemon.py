"""The real daemon and the real command line, as child processes on a private bus."""

import asyncio
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from omadigest.adapters import paths
from omadigest.adapters.bus.client import Client
from omadigest.adapters.bus.names import DAEMON
from tests.support.bus import stop, wait_for

COMMAND = (sys.executable, "-m", "omadigest")


def omadigest(*arguments, **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=120, **options
    )


def omadigest_json(*arguments):
    result = omadigest(*arguments, "--json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def write_config(name, text):
    path = paths.config_folder() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def state_bytes():
    return b"".join(path.read_bytes() for path in paths.state_folder().rglob("*") if path.is_file())


class Daemon:
    def __init__(self, bus, log):
        self.bus = bus
        self.log_file = log
        self.process = None

    def start(self):
        with self.log_file.open("ab") as log:
            self.process = subprocess.Popen([*COMMAND, "daemon"], stdout=log, stderr=log)
        wait_for(lambda: self.process.poll() is not None or self.bus.has_owner(DAEMON), 60)
        assert self.process.poll() is None, self.log

    def stop(self):
        stop(self.process)
        return self.process.returncode

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.stop()
        wait_for(lambda: not self.bus.has_owner(DAEMON))
        self.start()

    @property
    def log(self):
        return self.log_file.read_text()

    def call(self, method, /, **arguments):
        """Works whether or not this thread has an event loop."""

        async def ask():
            client = await Client.open(address=self.bus.address)
            try:
                return await client.call(method, **arguments)
            finally:
                client.close()

        with ThreadPoolExecutor(1) as pool:
            return pool.submit(asyncio.run, ask()).result()

    def wait_for_received(self, count):
        wait_for(lambda: self.call("Status")["received"] >= count)


@contextmanager
def running_daemon(bus, home):
    """Unless a test has its own settings, the user is Sam and there are no scheduled digests."""
    if not (paths.config_folder() / "settings.toml").exists():
        write_config("settings.toml", 'names = ["sam"]\nschedule = []\n')
    daemon = Daemon(bus, home / "daemon-output")
    daemon.start()
    try:
        yield daemon
    finally:
        daemon.stop()
    assert " raised " not in daemon.log, daemon.log
    assert "Traceback" not in daemon.log, daemon.log
