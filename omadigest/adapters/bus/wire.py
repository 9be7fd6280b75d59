"""The only module that imports the D-Bus library, and the place where its faults are worked around."""

import asyncio
import os
import socket
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from omadigest.api.errors import OutOfReachError

if sys.version_info >= (3, 15):
    from dbus_fast import Message, MessageFlag, MessageType, Variant
    from dbus_fast.aio import MessageBus
else:
    from dbus_next.aio.message_bus import MessageBus
    from dbus_next.constants import MessageFlag, MessageType
    from dbus_next.message import Message
    from dbus_next.signature import Variant

__all__ = ["Message", "MessageBus", "MessageFlag", "MessageType", "Variant"]

HANDSHAKE_SECONDS = 10
_SERIAL = slice(8, 12)


class NoBusError(OutOfReachError):
    """The bus cannot be reached."""

    def __init__(self, cause: str, *, system: bool = False) -> None:
        remedy = "" if system else " Run OmaDigest inside a desktop session, or try `omadigest demo`."
        super().__init__(f"Cannot reach the {'system' if system else 'session'} bus: {cause}.{remedy}")


def bus_address(*, system: bool = False) -> str:
    if system:
        return os.environ.get("DBUS_SYSTEM_BUS_ADDRESS") or "unix:path=/run/dbus/system_bus_socket"
    if address := os.environ.get("DBUS_SESSION_BUS_ADDRESS"):
        return address
    if runtime := os.environ.get("XDG_RUNTIME_DIR"):
        return f"unix:path={runtime}/bus"
    raise NoBusError("DBUS_SESSION_BUS_ADDRESS is not set")


class SendQueue:
    """Stands in for the library's writer, which drops the connection when its socket is full."""

    def __init__(self, bus: Any) -> None:
        self._socket: socket.socket = bus._sock
        self._next_serial: Callable[[], int] = bus.next_serial
        self._unsent: deque[memoryview] = deque()
        bus._writer = self

    def send(self, encoded: bytes) -> int:
        """Gives the message the next serial, and returns that."""
        serial, numbered = self._next_serial(), memoryview(bytearray(encoded))
        numbered[_SERIAL] = serial.to_bytes(4, "little")
        self._unsent.append(numbered)
        if len(self._unsent) == 1 and not self._write():
            asyncio.get_running_loop().add_writer(self._socket.fileno(), self._resume)
        return serial

    def schedule_write(self, message: Message, sent: "asyncio.Future[None]") -> None:
        """For the library's own replies, as to a ping."""
        self.send(encode(message))
        sent.set_result(None)

    def _write(self) -> bool:
        """Whether nothing is left to send."""
        try:
            while self._unsent:
                self._unsent[0] = self._unsent[0][self._socket.send(self._unsent[0]) :]
                if not self._unsent[0]:
                    self._unsent.popleft()
        except BlockingIOError:
            pass
        except OSError:  # The library's reader reports the loss.
            self._unsent.clear()
        return not self._unsent

    def _resume(self) -> None:
        if self._write():
            asyncio.get_running_loop().remove_writer(self._socket.fileno())


class _TidyBus(MessageBus):
    """Closes the socket of a failed attempt, which the library leaves open."""

    def __init__(self, address: str) -> None:
        try:
            super().__init__(bus_address=address)
        except BaseException:
            _close_socket(self)
            raise

    async def log_in(self) -> None:
        try:
            await self.connect()
        except BaseException:
            if (opened := getattr(self, "_sock", None)) and opened.fileno() >= 0:
                asyncio.get_running_loop().remove_reader(opened)
            _close_socket(self)
            raise


async def connect(address: str, *, system: bool = False) -> MessageBus:
    try:
        async with asyncio.timeout(HANDSHAKE_SECONDS):
            bus = _TidyBus(address)
            await bus.log_in()
    except TimeoutError:
        raise NoBusError(f"{address} does not answer", system=system) from None
    except Exception as error:  # The library has no common base for address, socket and login errors.
        cause = error.strerror if isinstance(error, OSError) else error
        raise NoBusError(f"{address}: {cause}", system=system) from error
    return bus


def release(bus: Any) -> None:
    """Close a connection now. By itself the library waits for the loop, and never closes its socket."""
    if bus.connected:
        bus.disconnect()
        bus._finalize(None)
    _close_socket(bus)


def _close_socket(bus: Any) -> None:
    for name in ("_stream", "_sock"):
        if part := getattr(bus, name, None):
            # Closing sends what is buffered, which a bus that has hung up refuses.
            with suppress(OSError):
                part.close()


def encode(message: Any) -> bytes:
    return bytes(message._marshall(False))


def plain(value: Any) -> Any:
    """The value with its variants unwrapped."""
    if isinstance(value, Variant):
        return plain(value.value)
    if isinstance(value, list | tuple):
        return [plain(part) for part in value]
    if isinstance(value, dict):
        return {key: plain(part) for key, part in value.items()}
    return value


def sendable(text: str) -> str:
    """The bus disconnects whoever sends a NUL or a lone surrogate."""
    return text.replace("\0", "").encode(errors="replace").decode()
