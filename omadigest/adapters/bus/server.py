"""Serving methods that take and return one JSON object, as docs/dbus.md describes."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from omadigest.adapters.bus.connection import BUS, Connection
from omadigest.adapters.bus.names import BAD_INPUT, CODED, FAILED, target_of
from omadigest.adapters.bus.wire import Message, MessageFlag, encode, sendable
from omadigest.adapters.failures import explained
from omadigest.api.encoding import to_json
from omadigest.api.errors import BadInputError, LimitError, OmaDigestError, code_of
from omadigest.core import limits

Method = Callable[[dict[str, Any]], Awaitable[object]]

_DO_NOT_QUEUE = 4
_PRIMARY_OWNER = 1
_INTROSPECTABLE = "org.freedesktop.DBus.Introspectable"
_JSON_ARGUMENTS = '<arg name="request" type="s" direction="in"/><arg name="reply" type="s" direction="out"/>'


class NameTakenError(OmaDigestError):
    def __init__(self, name: str) -> None:
        super().__init__(f"OmaDigest is already running: another process owns {name} on this bus.")


class Endpoint:
    def __init__(self, connection: Connection, name: str, methods: Mapping[str, Method]) -> None:
        self._connection = connection
        self._target = target_of(name)
        self._coded = self._target.interface + CODED
        self._methods = methods
        self._changed = encode(Message.new_signal(self._target.path, self._target.interface, "Changed"))
        self._answers: set[asyncio.Task[None]] = set()
        self._signal: asyncio.TimerHandle | None = None
        self._next_signal = 0.0
        self._turn = asyncio.Lock()

    def changed(self) -> None:
        """Signal `Changed`: at once after a lull, and at a steady pace during a burst."""
        if self._signal is None:
            self._signal = asyncio.get_running_loop().call_at(self._next_signal, self._emit_changed)

    def close(self) -> None:
        if self._signal:
            self._signal.cancel()
        for answer in self._answers:
            answer.cancel()

    def take(self, call: Message) -> bool:
        if call.member == "Introspect" and call.interface in (None, _INTROSPECTABLE):
            self._reply(call, Message.new_method_return(call, "s", [self._describe(str(call.path))]))
            return True
        ours = call.path == self._target.path and call.interface in (
            None,
            self._target.interface,
            self._coded,
        )
        if not ours or call.member not in self._methods:
            return False
        answer = asyncio.create_task(self._answer(call, self._methods[call.member]))
        self._answers.add(answer)
        answer.add_done_callback(self._answers.discard)
        return True

    def _emit_changed(self) -> None:
        self._signal = None
        self._next_signal = asyncio.get_running_loop().time() + limits.CHANGED_GAP
        self._connection.send(self._changed)

    async def _answer(self, call: Message, method: Method) -> None:
        # One call starts in each turn of the loop, so that a burst of them starves neither pings nor intake.
        async with self._turn:
            await asyncio.sleep(0)
        try:
            reply = Message.new_method_return(call, "s", [to_json(await method(_arguments(call)))])
        except Exception as error:
            name = BAD_INPUT if isinstance(error, BadInputError) else FAILED
            text = sendable(explained(str(call.member), error))
            # Not a second argument: GLib drops the message of an error that has one.
            if call.interface == self._coded:
                text = json.dumps({"code": code_of(error), "message": text})
            reply = Message.new_error(call, name, text)
        self._reply(call, reply)

    def _reply(self, call: Message, reply: Message) -> None:
        if not call.flags & MessageFlag.NO_REPLY_EXPECTED:
            self._connection.send(reply)

    def _describe(self, path: str) -> str:
        if path != self._target.path:
            below = self._target.path.removeprefix(path.rstrip("/") + "/").partition("/")[0]
            return f'<node><node name="{below}"/></node>' if below else "<node/>"
        methods = "".join(f'<method name="{name}">{_JSON_ARGUMENTS}</method>' for name in self._methods)
        return (
            f'<node><interface name="{self._target.interface}">{methods}<signal name="Changed"/></interface>'
            f'<interface name="{self._coded}">{methods}</interface>'
            f'<interface name="{_INTROSPECTABLE}">'
            '<method name="Introspect"><arg name="xml" type="s" direction="out"/></method></interface></node>'
        )


def _arguments(call: Message) -> dict[str, Any]:
    refusal = BadInputError(f"{call.member} takes one string, a JSON object of named arguments.")
    if call.signature != "s":
        raise refusal
    if len(call.body[0]) > limits.REQUEST_BYTES:
        raise LimitError(f"A request may be at most {limits.REQUEST_BYTES // limits.MIB} MiB.")
    try:
        arguments = json.loads(call.body[0])
    except (ValueError, RecursionError):
        raise refusal from None
    if not isinstance(arguments, dict):
        raise refusal
    return arguments


async def serve(connection: Connection, name: str, methods: Mapping[str, Method]) -> Endpoint:
    """Own the name and answer its calls. A connection serves one name."""
    endpoint = Endpoint(connection, name, methods)
    previous, connection.on_call = connection.on_call, endpoint.take
    if await connection.call(BUS, "RequestName", "su", name, _DO_NOT_QUEUE) != [_PRIMARY_OWNER]:
        connection.on_call = previous
        raise NameTakenError(name)
    return endpoint
