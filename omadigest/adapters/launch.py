"""Starting a program that outlives us."""

import asyncio
import os
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from omadigest.adapters import paths
from omadigest.adapters.blocking import off_loop
from omadigest.adapters.bus.client import Client
from omadigest.adapters.bus.connection import CallError, Connection
from omadigest.adapters.bus.names import SYSTEMD, UNIT
from omadigest.adapters.child import python_module
from omadigest.core.errors import OmaDigestError

_PATIENCE = 30
_LOOK_EVERY = 0.05


async def launch(command: Sequence[str], variables: Mapping[str, str], *, watch_for: float) -> None:
    """No shell reads the command. It is an error if the program cannot start, or fails at once."""
    program = command[0]
    try:
        process = await off_loop(lambda: _start(command, variables))
    except OSError as error:
        raise OmaDigestError(f"Cannot start {program}: {error.strerror}.") from None
    try:
        # The thread goes on waiting after the timeout, and so collects the program when it ends.
        status = await asyncio.wait_for(off_loop(process.wait), watch_for)
    except TimeoutError:
        return
    if status != 0:
        raise OmaDigestError(f"{program} failed with exit status {status}.")


def _start(command: Sequence[str], variables: Mapping[str, str]) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [os.path.expanduser(command[0]), *command[1:]],  # noqa: PTH111 (pathlib raises for an unknown user)
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=Path.home(),
        env={**os.environ, **variables},
        start_new_session=True,
    )


async def start_daemon() -> None:
    """Returns once a daemon answers. If it exits instead, its last words become the error."""
    client = await Client.open()
    try:
        if await client.is_running():
            return
        process = None if await _start_unit(client.connection) else _spawn()
        for _ in range(int(_PATIENCE / _LOOK_EVERY)):
            await asyncio.sleep(_LOOK_EVERY)
            if await client.is_running():
                return
            if process and process.poll() is not None:
                raise OmaDigestError(_last_words() or "The daemon exited. Run `omadigest daemon` to see why.")
        raise OmaDigestError("The daemon did not start in time. Run `omadigest daemon` to see why.")
    finally:
        client.close()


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
            return subprocess.Popen(
                [*python_module("omadigest"), "daemon"],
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
