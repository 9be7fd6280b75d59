"""The daemon's end of the watchdog. Both exist only while popups are held."""

import asyncio
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from omadigest.core import limits
from omadigest.core.records.base import Instant

_WATCHDOG = Path(__file__).with_name("watchdog.py")


class Heartbeat:
    def __init__(self, rescue: Sequence[str], each_beat: Callable[[], object]) -> None:
        """The watchdog runs `rescue`, with "died" or "hung" as one more argument."""
        self.hold_ends: Instant | None = None
        """A daemon that hangs may not keep popups off for longer than was asked."""
        self._rescue = rescue
        self._each_beat = each_beat
        self._watchdog: subprocess.Popen[bytes] | None = None
        self._timer: asyncio.TimerHandle | None = None

    @property
    def is_watched(self) -> bool:
        return self._watchdog is not None and self._watchdog.poll() is None

    def start(self) -> None:
        """Doing it again is harmless."""
        if not self.is_watched:
            self.abandon()
            self._watchdog = subprocess.Popen(
                [sys.executable, "-I", "-S", _WATCHDOG, str(limits.HEARTBEAT_LOST), *self._rescue],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        self._beat()

    def stop(self) -> None:
        if self._watchdog:
            self._watchdog.communicate(b"\n")
        self.abandon()

    def abandon(self) -> None:
        """To the watchdog, this is our death."""
        if self._timer:
            self._timer.cancel()
        if self._watchdog and self._watchdog.stdin:
            self._watchdog.stdin.close()
            self._watchdog.returncode = 0  # It is meant to outlive us, which Popen would warn of.
        self._watchdog = None

    def _beat(self) -> None:
        promise: float = limits.HEARTBEAT_LOST
        if self.hold_ends is not None:
            promise = min(promise, max(self.hold_ends - time.time(), 0) + 1)
        if self._watchdog and self._watchdog.stdin:
            with suppress(BrokenPipeError):
                self._watchdog.stdin.write(f"{promise:.1f}\n".encode())
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(min(limits.HEARTBEAT, promise), self._beat_again)

    def _beat_again(self) -> None:
        self._beat()
        self._each_beat()
