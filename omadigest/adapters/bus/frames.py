"""Decoding D-Bus messages as they stream in, keeping only a bounded part of each.

The library buffers every message whole, and a popup may carry a 60 MiB image. Here such data is skipped
as it passes. The bus has validated each message already.
"""

import asyncio
import socket
import struct
from functools import lru_cache
from typing import Any, NamedTuple

from omadigest.core import limits

CALL, RETURN, ERROR, SIGNAL = 1, 2, 3, 4

_NUMBERS = dict(zip("ybnqiuxtdh", "BIhHiIqQdI", strict=True))
_LAYOUTS = {
    mark: {code: struct.Struct(order + layout) for code, layout in _NUMBERS.items()}
    for mark, order in ((b"l", "<"), (b"B", ">"))
}
_INTERFACE, _MEMBER, _REPLY_SERIAL, _DESTINATION, _SENDER, _SIGNATURE = 2, 3, 5, 6, 7, 8
_CHUNK = 64 * limits.KIB


class Frame(NamedTuple):
    kind: int
    serial: int
    reply_serial: int
    sender: str
    destination: str
    interface: str
    member: str
    signature: str
    body: list[Any]
    """Variants are unwrapped. Long strings and arrays are cut, and arrays of numbers are empty."""


@lru_cache(maxsize=64)
def _types(signature: str) -> tuple[str, ...]:
    """The complete types in a signature."""
    types, start, depth = [], 0, 0
    for index, code in enumerate(signature):
        depth += (code in "({") - (code in ")}")
        if depth == 0 and code != "a":
            types.append(signature[start : index + 1])
            start = index + 1
    return tuple(types)


class FrameReader:
    def __init__(self, connected: socket.socket) -> None:
        self._socket = connected
        self._buffer = b""
        self._cursor = 0
        self._offset = 0  # within the message, which is what alignment goes by
        self._values_left = 0
        self._layouts = _LAYOUTS[b"l"]

    async def line(self) -> bytes:
        """One line of the login that comes before any message."""
        line = b""
        while not line.endswith(b"\r\n"):
            line += await self._take(1)
        return line

    async def frame(self) -> Frame:
        """The next message. Raises EOFError when the bus has closed the connection."""
        self._offset, self._values_left = 0, limits.BUS_VALUES
        start = await self._take(4)
        self._layouts = _LAYOUTS[start[:1]]
        length, serial = await self._number("u"), await self._number("u")
        header = await self._array("{yv}")
        await self._skip(-self._offset % 8)
        end = self._offset + length
        signature = header.get(_SIGNATURE, "")
        body = [await self._value(part) for part in _types(signature)]
        await self._skip(end - self._offset)
        sender, destination, interface, member = (
            header.get(field, "") for field in (_SENDER, _DESTINATION, _INTERFACE, _MEMBER)
        )
        reply_serial = header.get(_REPLY_SERIAL, 0)
        return Frame(start[1], serial, reply_serial, sender, destination, interface, member, signature, body)

    async def _value(self, kind: str) -> Any:
        self._values_left -= 1
        if kind in "so":
            return await self._text(await self._number("u"))
        if kind in "vg":
            signature = await self._text((await self._take(1))[0])
            return signature if kind == "g" else await self._value(signature)
        if kind in _NUMBERS:
            number = await self._number(kind)
            return bool(number) if kind == "b" else number
        if kind[0] == "a":
            return await self._array(kind[1:])
        await self._skip(-self._offset % 8)
        return [await self._value(part) for part in _types(kind[1:-1])]

    async def _array(self, element: str) -> Any:
        length = await self._number("u")
        if element[0] in "({xtd":
            await self._skip(-self._offset % 8)
        end = self._offset + length
        most = 0 if element in _NUMBERS else limits.BUS_ARRAY
        values: list[Any] = []
        while self._offset < end and len(values) < most and self._values_left > 0:
            values.append(await self._value(element))
        await self._skip(end - self._offset)
        return dict(values) if element[0] == "{" else values

    async def _number(self, kind: str) -> Any:
        layout = self._layouts[kind]
        padding = -self._offset % layout.size
        return layout.unpack_from(await self._take(padding + layout.size), padding)[0]

    async def _text(self, length: int) -> str:
        if length <= limits.BUS_TEXT_BYTES:
            return (await self._take(length + 1))[:-1].decode(errors="replace")
        kept = await self._take(limits.BUS_TEXT_BYTES)
        await self._skip(length + 1 - len(kept))
        return kept.decode(errors="ignore") + "…"

    async def _take(self, count: int) -> bytes:
        while len(self._buffer) - self._cursor < count:
            await self._refill()
        self._cursor += count
        self._offset += count
        return self._buffer[self._cursor - count : self._cursor]

    async def _skip(self, count: int) -> None:
        self._offset += count
        while (buffered := len(self._buffer) - self._cursor) < count:
            count -= buffered
            self._cursor += buffered
            await asyncio.sleep(0)  # A socket that always has data would never let other tasks run.
            await self._refill()
        self._cursor += count

    async def _refill(self) -> None:
        # What was read is dropped before the wait, so that no popup's text lingers here.
        self._buffer, self._cursor = self._buffer[self._cursor :], 0
        chunk = await asyncio.get_running_loop().sock_recv(self._socket, _CHUNK)
        if not chunk:
            raise EOFError
        self._buffer += chunk
