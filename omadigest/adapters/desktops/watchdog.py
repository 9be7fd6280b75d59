"""Runs a command once the daemon has died or hangs. It is started by its path, and imports nothing of ours.

Each line on standard input promises another within that many seconds. An empty line sends it home.
"""

import os
import select
import signal
import sys

# When a frozen session thaws, the promise is overdue at once, and the daemon has had no turn yet.
_GRACE = 2


def _fate(promised: float) -> str | None:
    while select.select([0], [], [], promised)[0] or select.select([0], [], [], _GRACE)[0]:
        lines = os.read(0, select.PIPE_BUF).splitlines()
        if not lines:
            return "died"
        if not lines[-1]:
            return None
        promised = float(lines[-1])
    return "hung"


if __name__ == "__main__":
    # A service manager sends these to whatever a dead service has left behind.
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    _, first_promise, *command = sys.argv
    if fate := _fate(float(first_promise)):
        os.execv(command[0], [*command, fate])
