"""A monitor connection. Once it listens it never sends, because the bus would close it for that."""

import asyncio
import os
from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack
from typing import Self
from urllib.parse import unquote

from omadigest.adapters.bus import wire
from omadigest.adapters.bus.connection import BUS, method_call
from omadigest.adapters.bus.frames import ERROR, RETURN, Frame, FrameReader
from omadigest.api.errors import OmaDigestError

_MONITORING = BUS._replace(interface="org.freedesktop.DBus.Monitoring")


class MonitorRefusedError(OmaDigestError):
    def __init__(self) -> None:
        super().__init__(
            "The session bus refused to let OmaDigest listen to notifications (BecomeMonitor). "
            "Run it as the user who owns the session, and outside any sandbox."
        )


class Tap:
    def __init__(
        self, stream: asyncio.StreamReader, writer: asyncio.StreamWriter, names: Sequence[str]
    ) -> None:
        self.owners = dict.fromkeys(names, "")
        """Who owned these names when the latest frame was sent."""
        self._stream = stream
        self._writer = writer
        self._reader = FrameReader(stream.read)

    @classmethod
    async def open(cls, address: str, rules: Sequence[str], names: Sequence[str] = ()) -> Self:
        """Listen to the messages that fit any of the match rules."""
        try:
            with ExitStack() as on_failure:
                async with asyncio.timeout(wire.HANDSHAKE_SECONDS):
                    tap = cls(*await asyncio.open_unix_connection(_socket_path(address)), names)
                    on_failure.callback(tap.close)
                    await tap._log_in()
                    await tap._become_monitor(rules)
                on_failure.pop_all()
        except (OSError, EOFError) as error:
            raise wire.NoBusError(f"{address} does not answer") from error
        return tap

    async def frames(self) -> AsyncIterator[Frame]:
        """Ends when the bus closes the connection."""
        while True:
            try:
                batch = await self._reader.batch()
            except (OSError, EOFError):
                return
            for frame in batch:
                if not self._follow_owners(frame):
                    yield frame
            if len(batch) > 1:
                await asyncio.sleep(0)  # A flood must not starve the other tasks.

    def close(self) -> None:
        self._writer.transport.abort()

    async def _log_in(self) -> None:
        user = str(os.geteuid()).encode().hex()
        self._writer.write(f"\0AUTH EXTERNAL {user}\r\n".encode())
        if not (await self._stream.readuntil(b"\r\n")).startswith(b"OK"):
            raise MonitorRefusedError
        # Without this we would miss popups that carry a file descriptor. The kernel closes those unread.
        self._writer.write(b"NEGOTIATE_UNIX_FD\r\n")
        await self._stream.readuntil(b"\r\n")
        self._writer.write(b"BEGIN\r\n")

    async def _become_monitor(self, rules: Sequence[str]) -> None:
        changes = [f"sender='{BUS.name}',member='NameOwnerChanged',arg0='{name}'" for name in self.owners]
        calls = [method_call(BUS, "Hello"), *(method_call(BUS, "AddMatch", "s", rule) for rule in changes)]
        asked = dict(enumerate(self.owners, start=len(calls) + 1))
        calls += [method_call(BUS, "GetNameOwner", "s", name) for name in self.owners]
        calls.append(method_call(_MONITORING, "BecomeMonitor", "asu", [*rules, *changes], 0))
        for serial, call in enumerate(calls, start=1):
            call.serial = serial
        self._writer.write(b"".join(map(wire.encode, calls)))
        while (frame := await self._reader.frame()).reply_serial != len(calls):
            if frame.kind == RETURN and frame.reply_serial in asked:
                self.owners[asked[frame.reply_serial]] = frame.body[0]
            self._follow_owners(frame)
        if frame.kind == ERROR:
            raise MonitorRefusedError

    def _follow_owners(self, frame: Frame) -> bool:
        if frame.sender != BUS.name:
            return False
        if frame.member == "NameOwnerChanged" and frame.body[0] in self.owners:
            self.owners[frame.body[0]] = frame.body[2]
        return True


def _socket_path(address: str) -> str:
    for candidate in address.split(";"):
        for option in candidate.removeprefix("unix:").split(","):
            key, _, value = option.partition("=")
            if key in ("path", "abstract"):
                return ("\0" if key == "abstract" else "") + unquote(value)
    raise wire.NoBusError(f"{address} is not a local socket")
