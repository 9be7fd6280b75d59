"""Daemons forked from one loaded process, for a test that needs dozens. Loading is most of a start."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from omadigest.adapters.bus.names import DAEMON
from omadigest.adapters.config.files import ConfigFiles
from omadigest.app.entry import main
from omadigest.core import limits
from omadigest.core.text.passage import read_passage
from omadigest.daemon import main as _loaded  # noqa: F401
from tests.support.bus import running, wait_for


class Nursery:
    def __init__(self, bus, process):
        self._bus = bus
        self._process = process

    @contextmanager
    def daemon(self):
        """Gives what kills it. It is dead, and off the bus, when the block ends."""
        print(file=self._process.stdin, flush=True)
        pid = int(self._process.stdout.readline())

        def kill():
            os.kill(pid, signal.SIGKILL)

        try:
            self._bus.wait_for_name(DAEMON)
            yield kill
        finally:
            kill()
            print(file=self._process.stdin, flush=True)
            status = int(self._process.stdout.readline())
        assert status == -signal.SIGKILL
        wait_for(lambda: not self._bus.has_owner(DAEMON))


@contextmanager
def nursery(bus, log, **changed_limits):
    command = (sys.executable, "-m", __name__, *(f"{name}={value}" for name, value in changed_limits.items()))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        log.open("ab") as errors,
        running(*command, **pipes, stderr=errors, cwd=Path(__file__).parents[2]) as process,
    ):
        yield Nursery(bus, process)


def _serve():
    """One line starts a daemon. The next collects it, so its id is never another process's while in use."""
    for name, value in (argument.split("=") for argument in sys.argv[1:]):
        setattr(limits, name, int(value))
    read_passage("", ConfigFiles(None, None).load().languages)
    sys.argv[1:] = ["daemon"]
    while sys.stdin.readline():
        if (pid := os.fork()) == 0:
            return main()
        print(pid, flush=True)
        sys.stdin.readline()
        print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)
    return None


if __name__ == "__main__":
    _serve()
