"""The only module that imports the D-Bus library, and the place where its faults are worked around."""

import asyncio
import os
import socket
import sys
from typing import Any

from omadigest.core.errors import OmaDigestError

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


class NoBusError(OmaDigestError):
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


class _PatientSocket:
    """The library drops the connection when its socket is full, yet waits properly after a short write."""

    def __init__(self, wrapped: socket.socket) -> None:
        self._wrapped = wrapped

    def send(self, data: memoryview) -> int:
        try:
            return self._wrapped.send(data)
        except BlockingIOError:
            return 0


async def connect(address: str, *, system: bool = False) -> MessageBus:
    try:
        async with asyncio.timeout(HANDSHAKE_SECONDS):
            bus: Any = MessageBus(bus_address=address)
            await bus.connect()
    except TimeoutError:
        raise NoBusError(f"{address} does not answer", system=system) from None
    except Exception as error:  # The library has no common base for address, socket and login errors.
        cause = error.strerror if isinstance(error, OSError) else error
        raise NoBusError(f"{address}: {cause}", system=system) from error
    bus._writer.sock = _PatientSocket(bus._sock)
    connected: MessageBus = bus
    return connected


def release(bus: Any) -> None:
    """Close a connection now. By itself the library waits for the loop, and never closes its socket."""
    if bus.connected:
        bus.disconnect()
        bus._finalize(None)
    bus._stream.close()
    bus._sock.close()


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
