"""Running a program for its output, with bounds on time and size."""

import asyncio
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import NamedTuple, cast

from omadigest.api.errors import OmaDigestError
from omadigest.core import limits

_DYING_SECONDS = 1
"""A child that is stuck in the kernel, as on a lost network share, may take for ever."""


class Finished(NamedTuple):
    status: int
    output: bytes


class _Collector(asyncio.SubprocessProtocol):
    def __init__(self, most: int) -> None:
        self.output = bytearray()
        self.ended = asyncio.Event()
        self.exited = asyncio.Event()
        self._most = most

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        self.output += data
        if len(self.output) > self._most:
            self.ended.set()

    def process_exited(self) -> None:
        self.exited.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self.ended.set()


def python_module(name: str) -> list[str]:
    """The command that runs one of our modules. `-P` keeps the working folder off the import path."""
    return [sys.executable, "-P", "-m", name]


async def run_child(
    command: Sequence[str], feed: bytes = b"", *, within: float, most: int = limits.MIB
) -> Finished:
    """Raises FileNotFoundError or TimeoutError. However the call ends, the child does not outlive it."""
    transport, collector = await asyncio.get_running_loop().subprocess_exec(
        lambda: _Collector(most), *command, stderr=asyncio.subprocess.DEVNULL, process_group=0
    )
    try:
        stdin = cast(asyncio.WriteTransport, transport.get_pipe_transport(0))
        stdin.write(feed)
        stdin.write_eof()
        async with asyncio.timeout(within):
            await collector.ended.wait()
        status = transport.get_returncode()
        if status is None or len(collector.output) > most:
            raise OmaDigestError(f"{command[0]} wrote more than {most // limits.KIB:,} KiB.")
        return Finished(status, bytes(collector.output))
    finally:
        with closing(transport):
            if transport.get_returncode() is None:
                with suppress(ProcessLookupError):
                    os.killpg(transport.get_pid(), signal.SIGKILL)
                with suppress(TimeoutError):
                    await asyncio.wait_for(collector.exited.wait(), _DYING_SECONDS)
