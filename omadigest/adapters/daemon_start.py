"""Starting the daemon for a client: through systemd if it will, or else as a program of its own."""

import asyncio
import subprocess
from contextlib import closing
from pathlib import Path

from omadigest.adapters import paths
from omadigest.adapters.bus.client import Client
from omadigest.adapters.bus.connection import CallError, Connection
from omadigest.adapters.bus.names import SYSTEMD, UNIT
from omadigest.adapters.child import python_module
from omadigest.adapters.launch import detach
from omadigest.api.errors import OmaDigestError

_PATIENCE = 30
_LOOK_EVERY = 0.05


async def start_daemon() -> None:
    """Returns once a daemon answers. If it exits instead, its last words become the error."""
    with closing(await Client.open()) as client:
        if await client.is_running():
            return
        process = None if await _start_unit(client.connection) else _spawn()
        for _ in range(int(_PATIENCE / _LOOK_EVERY)):
            await asyncio.sleep(_LOOK_EVERY)
            if await client.is_running():
                return
            if process and process.returncode is not None:
                raise OmaDigestError(_last_words() or "The daemon exited. Run `omadigest daemon` to see why.")
        raise OmaDigestError("The daemon did not start in time. Run `omadigest daemon` to see why.")


async def _start_unit(connection: Connection) -> bool:
    """Whether systemd took it on. At login it may be starting a daemon already, which ours would race."""
    try:
        await connection.call(SYSTEMD, "StartUnit", "ss", UNIT, "replace")
    except CallError:
        return False
    return True


def _spawn() -> "subprocess.Popen[bytes]":
    log = paths.daemon_log()
    try:
        log.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        log.touch(mode=0o600)
        with log.open("wb") as output:
            return detach([*python_module("omadigest"), "daemon"], Path("/"), output=output)
    except OSError as error:
        raise OmaDigestError(
            f"Cannot start the daemon: {error}. Check that you can write to {log.parent}."
        ) from None


def _last_words() -> str:
    return paths.daemon_log().read_text(errors="replace").strip().rpartition("\n")[2].removeprefix("error: ")
