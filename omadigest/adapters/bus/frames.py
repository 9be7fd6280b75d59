"""Decoding D-Bus messages as they stream in, keeping only a bounded part of each.

The library buffers every message whole, and a popup may carry a 60 MiB image. Here such data is skipped
as it passes. The bus has validated each message already.
"""

import struct
from collections.abc import Awaitable, Callable
from functools import lru_cache
from typing import Any, NamedTuple

from omadigest.core import limits

CALL, RETURN, ERROR, SIGNAL = 1, 2, 3, 4
TYPED_KEY = "default-action-target"
"""Its value may be sent back to its app, so the variants in it keep their types."""

_NUMBERS = dict(zip("ybnqiuxtdh", "BIhHiIqQdI", strict=True))
_LAYOUTS = {
    mark: {code: struct.Struct(order + layout) for code, layout in _NUMBERS.items()}
    for mark, order in ((b"l", "<"), (b"B", ">"))
}
_PATH, _INTERFACE, _MEMBER, _REPLY_SERIAL, _DESTINATION, _SENDER, _SIGNATURE = 1, 2, 3, 5, 6, 7, 8
_CHUNK = 64 * limits.KIB
_FIXED_HEADER = 16
_LONGEST_VALUE = limits.BUS_TEXT_BYTES + 16  # with its padding, length and terminator


class Byte(int):
    """Servers tell a byte from the other whole numbers."""


class Typed(NamedTuple):
    signature: str
    value: Any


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
    path: str = ""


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
    """The part of a value that is kept is buffered before it is read. The cursor may skip past the buffer."""

    def __init__(self, receive: Callable[[int], Awaitable[bytes]]) -> None:
        """`receive` gives up to that many bytes, and none at the end."""
        self._receive = receive
        self._buffer = b""
        self._cursor = 0
        self._start = 0  # of the message, which is what alignment goes by
        self._size = 0
        self._is_whole = False
        self._values_left = 0
        self._layouts = _LAYOUTS[b"l"]

    async def batch(self) -> list[Frame]:
        """The next message, and some that have already arrived. Decoding them in a row takes less CPU."""
        frames = [await self.frame()]
        while len(frames) < limits.BUS_BATCH and self._has_whole_message():
            frames.append(await self.frame())
        return frames

    def _has_whole_message(self) -> bool:
        buffered = len(self._buffer) - self._cursor
        return buffered >= _FIXED_HEADER and buffered >= self._next_size()

    def _next_size(self) -> int:
        read = _LAYOUTS[self._buffer[self._cursor : self._cursor + 1]]["u"].unpack_from
        (body,), (fields,) = read(self._buffer, self._cursor + 4), read(self._buffer, self._cursor + 12)
        return int(_FIXED_HEADER + fields + -fields % 8 + body)

    async def frame(self) -> Frame:
        """The next message. Raises EOFError when the bus has closed the connection."""
        await self._fill(_FIXED_HEADER)
        self._start, self._size, self._values_left = self._cursor, self._next_size(), limits.BUS_VALUES
        start = self._buffer[self._cursor : self._cursor + 4]
        self._layouts = _LAYOUTS[start[:1]]
        self._cursor += 4
        _body_size, serial, fields_size = self._number("u"), self._number("u"), self._number("u")
        self._is_whole = self._start + self._size <= len(self._buffer)
        header = await self._array("{yv}", fields_size)
        self._align(8)
        signature = header.get(_SIGNATURE, "")
        body = await self._values(_types(signature))
        self._cursor = self._start + self._size
        sender, destination = header.get(_SENDER, ""), header.get(_DESTINATION, "")
        interface, member = header.get(_INTERFACE, ""), header.get(_MEMBER, "")
        reply_serial, path = header.get(_REPLY_SERIAL, 0), header.get(_PATH, "")
        return Frame(
            start[1], serial, reply_serial, sender, destination, interface, member, signature, body, path
        )

    async def _values(self, kinds: tuple[str, ...], typed: bool = False) -> list[Any]:
        """Only a container costs a further coroutine."""
        values: list[Any] = []
        for declared in kinds:
            kind = declared
            if kind == "v" and (typed or values == [TYPED_KEY]):
                values.append(await self._typed())
                continue
            while True:
                self._values_left -= 1
                if not self._is_whole:
                    await self._fill(min(_LONGEST_VALUE, self._start + self._size - self._cursor))
                if kind != "v":
                    break
                kind = self._text(self._number("y"))
            if kind in "sog":
                values.append(self._text(self._number("y" if kind == "g" else "u")))
            elif (declared, kind) == ("v", "y"):
                values.append(Byte(self._number(kind)))
            elif kind in _NUMBERS:
                values.append(bool(self._number(kind)) if kind == "b" else self._number(kind))
            elif kind[0] == "a":
                values.append(await self._array(kind[1:], self._number("u"), typed))
            else:
                self._align(8)
                values.append(await self._values(_types(kind[1:-1]), typed))
        return values

    async def _typed(self) -> Typed:
        (signature,) = await self._values(("g",))
        return Typed(signature, *await self._values((signature,), typed=True))

    async def _array(self, element: str, size: int, typed: bool = False) -> Any:
        if element[0] in "({xtd":
            self._align(8)
        end = self._cursor - self._start + size
        most = 0 if element in _NUMBERS else limits.BUS_ARRAY
        parts = _types(element[1:-1]) if element[0] == "{" else None
        values: list[Any] = []
        while self._cursor - self._start < end and len(values) < most and self._values_left > 0:
            if parts:
                self._align(8)
                values.append(await self._values(parts, typed))
            else:
                values += await self._values((element,), typed)
        self._cursor = self._start + end
        return dict(values) if parts else values

    def _align(self, size: int) -> None:
        self._cursor += (self._start - self._cursor) % size

    def _number(self, kind: str) -> Any:
        layout = self._layouts[kind]
        start = self._cursor + (self._start - self._cursor) % layout.size
        self._cursor = start + layout.size
        return layout.unpack_from(self._buffer, start)[0]

    def _text(self, length: int) -> str:
        start = self._cursor
        self._cursor += length + 1
        if length <= limits.BUS_TEXT_BYTES:
            return self._buffer[start : start + length].decode(errors="replace")
        return self._buffer[start : start + limits.BUS_TEXT_BYTES].decode(errors="ignore") + "…"

    async def _fill(self, count: int) -> None:
        while len(self._buffer) - self._cursor < count:
            # What was read is dropped before the wait, so that no popup's text lingers here.
            passed = min(self._cursor, len(self._buffer))
            self._buffer = self._buffer[passed:]
            self._cursor -= passed
            self._start -= passed
            held = len(self._buffer)
            self._buffer += await self._receive(_CHUNK)
            if len(self._buffer) == held:
                raise EOFError
