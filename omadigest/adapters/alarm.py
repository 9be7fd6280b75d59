"""A timer on the wall clock. asyncio's own stand still during suspend, and do not notice a clock change."""

import asyncio
import ctypes
import os
import time
from collections.abc import Callable
from contextlib import suppress

_ABSOLUTE_AND_CANCEL_ON_SET = 1 | 2
_libc = ctypes.CDLL(None, use_errno=True)


class Alarm:
    """Calls back at the set time, and whenever the clock is set."""

    def __init__(self, callback: Callable[[], None]) -> None:
        self._callback = callback
        # Python has os.timerfd_create only from 3.13.
        self._descriptor = _checked(_libc.timerfd_create(time.CLOCK_REALTIME, os.O_NONBLOCK | os.O_CLOEXEC))
        asyncio.get_running_loop().add_reader(self._descriptor, self._ring)

    def set(self, instant: float) -> None:
        # Rounded up: a timer that fires a hair early finds nothing due.
        seconds, milliseconds = divmod(int(max(instant, 1) * 1000) + 1, 1000)
        interval_and_value = (ctypes.c_long * 4)(0, 0, seconds, milliseconds * 1_000_000)
        if _libc.timerfd_settime(self._descriptor, _ABSOLUTE_AND_CANCEL_ON_SET, interval_and_value, None) < 0:
            # It is set all the same when the error only reports a clock change since the last call.
            asyncio.get_running_loop().call_later(1, self._callback)

    def _ring(self) -> None:
        with suppress(OSError):
            os.read(self._descriptor, 8)
        self._callback()

    def close(self) -> None:
        asyncio.get_running_loop().remove_reader(self._descriptor)
        os.close(self._descriptor)


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result
