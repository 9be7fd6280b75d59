"""Calling the daemon, or the panel. It imports little, so that commands start fast."""

import asyncio
import json
from collections.abc import Callable
from typing import Any, Self

from omadigest.adapters.bus.connection import DISCONNECTED, TIMEOUT, CallError, Connection
from omadigest.adapters.bus.names import BAD_INPUT, CODED, DAEMON, FAILED, target_of
from omadigest.api.base import UNSAVED, Call, Reply
from omadigest.api.encoding import from_data
from omadigest.api.errors import BadInputError, OmaDigestError, OutOfReachError
from omadigest.core import limits

_GONE = (DISCONNECTED, "org.freedesktop.DBus.Error.NoReply")


class NotRunningError(OutOfReachError):
    """Nothing serves the name. A call never starts it."""


class HungError(OutOfReachError):
    """The name is served, but even a ping gets no answer."""


class Client:
    def __init__(self, connection: Connection, name: str) -> None:
        self.connection = connection
        self.patience: float = limits.PATIENCE
        """For how long the other side may show no sign of life."""
        self.unsaved = ""
        """Why the last request, though carried out, is not yet on disk."""
        self._target = target_of(name)

    @classmethod
    async def open(cls, name: str = DAEMON, *, address: str | None = None) -> Self:
        return cls(await Connection.open(address), name)

    def close(self) -> None:
        self.connection.close()

    async def is_running(self) -> bool:
        return not self.connection.closed.done() and bool(await self.connection.owner(self._target.name))

    def on_changed(self, callback: Callable[[], object]) -> None:
        """Call back on `Changed`, and when the other side appears or goes."""
        self.connection.subscribe(self._target, "Changed", callback)
        self.connection.watch_owner(self._target.name, lambda _owner: callback())

    async def ask(self, call: Call[Reply]) -> Reply:
        reply = await self.call(call.method(), **vars(call))
        self.unsaved = reply.pop(UNSAVED, "")
        try:
            return from_data(call.reply(), reply)
        except KeyError:
            raise _outdated(call.method()) from None

    async def call(self, method: str, /, **arguments: Any) -> dict[str, Any]:
        """A call may take as long as it needs, provided that the other side still shows signs of life."""
        coded = self._target._replace(interface=self._target.interface + CODED)
        request = self.connection.call(coded, method, "s", json.dumps(arguments), within=None)
        answer = asyncio.ensure_future(request)
        try:
            while not (await asyncio.wait([answer], timeout=self.patience / 5))[0]:
                peer = self._target._replace(interface="org.freedesktop.DBus.Peer")
                await self.connection.call(peer, "Ping", within=self.patience * 4 / 5)
            return dict(json.loads(answer.result()[0]))
        except CallError as error:
            raise _for_the_user(error, method) from None
        finally:
            answer.cancel()


def _for_the_user(error: CallError, method: str) -> OmaDigestError:
    if error.name in (BAD_INPUT, FAILED):
        told = json.loads(error.text)
        known = (BadInputError if error.name == BAD_INPUT else OmaDigestError)(told["message"])
        known.code = told["code"]
        return known
    if error.absent:
        return NotRunningError("OmaDigest is not running. Start it with `omadigest`.")
    if error.name in _GONE:
        return NotRunningError("OmaDigest stopped before it answered. Start it again with `omadigest`.")
    if error.name == TIMEOUT:
        return HungError("OmaDigest is running but does not answer. Restart it.")
    if error.name.endswith(".UnknownMethod"):
        return _outdated(method)
    return error


def _outdated(method: str) -> OmaDigestError:
    return OutOfReachError(f"The running OmaDigest does not know {method}. Restart it after an upgrade.")
