"""Follows PipeWire through one sleeping `pw-dump`. Nothing polls, whether PipeWire runs or not."""

import asyncio
import os
from asyncio.subprocess import DEVNULL, PIPE
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from inotify_simple import INotify, flags

from omadigest.adapters.capture.graph import Graph
from omadigest.core import limits

_END_OF_LIST = b"\n]\n"
_SETTLE = 1


class PipeWire:
    def __init__(self, changed: Callable[[], object]) -> None:
        self.graph = Graph()
        self.trouble = ""
        """Why it sees nothing."""
        self._changed = changed

    async def follow(self) -> None:
        """Outlasts PipeWire, and returns only if there is no way to see it."""
        folder = (
            os.environ.get("PIPEWIRE_RUNTIME_DIR") or os.environ.get("XDG_RUNTIME_DIR") or "/run/pipewire"
        )
        socket = Path(folder, os.environ.get("PIPEWIRE_REMOTE") or "pipewire-0")
        try:
            while True:
                tried = _identity(socket)
                had_answered = tried is not None and await self._read()
                self._lose("PipeWire is not running")
                if not had_answered:
                    await _made_anew(socket, tried)
                await asyncio.sleep(_SETTLE)
        except OSError as error:
            missing = error.filename == "pw-dump"
            self._lose(
                "pw-dump is not installed" if missing else f"{socket} is out of sight ({error.strerror})"
            )

    def _lose(self, trouble: str) -> None:
        self.graph, self.trouble = Graph(), trouble
        self._changed()

    async def _read(self) -> bool:
        """Returns whether PipeWire answered at all."""
        child = await asyncio.create_subprocess_exec(
            "pw-dump",
            "--monitor",
            "--no-colors",
            stdin=DEVNULL,
            stdout=PIPE,
            stderr=DEVNULL,
            limit=16 * limits.MIB,
        )
        has_answered = False
        try:
            with suppress(asyncio.IncompleteReadError, asyncio.LimitOverrunError):
                while child.stdout:
                    self.graph.update((await child.stdout.readuntil(_END_OF_LIST)).decode(errors="replace"))
                    # What is removed at that moment can be listed before the first whole graph.
                    if has_answered := has_answered or not self.graph.is_empty:
                        self.trouble = ""
                        self._changed()
        finally:
            # One that has closed its output is ending, and signalling it would reap it behind asyncio's back.
            if child.stdout and not child.stdout.at_eof():
                with suppress(ProcessLookupError):
                    child.kill()
            await child.communicate()
        return has_answered


def _identity(socket: Path) -> tuple[int, int] | None:
    with suppress(FileNotFoundError):
        facts = socket.stat()
        return facts.st_ino, facts.st_ctime_ns
    return None


async def _made_anew(socket: Path, tried: tuple[int, int] | None) -> None:
    loop, stirred = asyncio.get_running_loop(), asyncio.Event()
    with INotify(nonblocking=True) as inotify:
        inotify.add_watch(socket.parent, flags.CREATE | flags.MOVED_TO)
        loop.add_reader(inotify.fileno(), stirred.set)
        try:
            while _identity(socket) in (None, tried):
                await stirred.wait()
                stirred.clear()
                inotify.read(timeout=0)
        finally:
            loop.remove_reader(inotify.fileno())
