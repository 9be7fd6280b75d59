"""Starts the daemon in the background."""

import asyncio
import subprocess
import sys

from omadigest.adapters import paths
from omadigest.adapters.bus.client import Client
from omadigest.core.errors import OmaDigestError

_PATIENCE = 30
_LOOK_EVERY = 0.05


async def start_daemon() -> None:
    """Returns once a daemon answers. If it exits instead, its last words become the error."""
    client = await Client.open()
    try:
        if await client.is_running():
            return
        process = _spawn()
        for _ in range(int(_PATIENCE / _LOOK_EVERY)):
            await asyncio.sleep(_LOOK_EVERY)
            if await client.is_running():
                return
            if process.poll() is not None:
                raise OmaDigestError(_last_words() or "The daemon exited. Run `omadigest daemon` to see why.")
        raise OmaDigestError("The daemon did not start in time. Run `omadigest daemon` to see why.")
    finally:
        client.close()


def _spawn() -> "subprocess.Popen[bytes]":
    log = paths.daemon_log()
    try:
        log.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        log.touch(mode=0o600)
        with log.open("wb") as output:
            return subprocess.Popen(
                [sys.executable, "-P", "-m", "omadigest", "daemon"],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                cwd="/",
                start_new_session=True,
            )
    except OSError as error:
        raise OmaDigestError(
            f"Cannot start the daemon: {error}. Check that you can write to {log.parent}."
        ) from None


def _last_words() -> str:
    return paths.daemon_log().read_text(errors="replace").strip().rpartition("\n")[2].removeprefix("error: ")
