"""Starting a program that outlives us."""

import asyncio
import os
import subprocess
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO

from omadigest.adapters.blocking import off_loop
from omadigest.api.errors import OmaDigestError


async def launch(command: Sequence[str], variables: Mapping[str, str], *, watch_for: float) -> None:
    """No shell reads the command. It is an error if the program cannot start, or fails at once."""
    program = command[0]

    def start() -> "subprocess.Popen[bytes]":
        expanded = os.path.expanduser(program)  # noqa: PTH111 (pathlib raises for an unknown user)
        return detach([expanded, *command[1:]], Path.home(), {**os.environ, **variables})

    try:
        process = await off_loop(start)
    except OSError as error:
        raise OmaDigestError(f"Cannot start {program}: {error.strerror}.") from None
    try:
        status = await asyncio.wait_for(off_loop(process.wait), watch_for)
    except TimeoutError:
        return
    if status != 0:
        raise OmaDigestError(f"{program} failed with exit status {status}.")


def activation(token: str) -> dict[str, str]:
    """The variables by which a program may take the focus, on Wayland and on X11."""
    return dict.fromkeys(("XDG_ACTIVATION_TOKEN", "DESKTOP_STARTUP_ID"), token) if token else {}


def detach(
    command: Sequence[str],
    folder: Path,
    environment: Mapping[str, str] | None = None,
    output: IO[bytes] | int = subprocess.DEVNULL,
) -> "subprocess.Popen[bytes]":
    """Starts it in a session of its own. A thread collects it when it ends."""
    process = subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=output,
        cwd=folder,
        env=environment,
        start_new_session=True,
    )
    threading.Thread(target=process.wait, daemon=True).start()
    return process
