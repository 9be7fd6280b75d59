"""One connection to a bus: calls, properties, signals and name owners, in plain Python values."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, Self

from omadigest.adapters.bus import wire
from omadigest.adapters.bus.wire import Message, MessageFlag, MessageType, Variant
from omadigest.adapters.failures import contained
from omadigest.api.errors import OmaDigestError

log = logging.getLogger(__name__)

CALL_SECONDS = 5.0
TIMEOUT = "org.freedesktop.DBus.Error.Timeout"
DISCONNECTED = "org.freedesktop.DBus.Error.Disconnected"
_ABSENT = ("org.freedesktop.DBus.Error.ServiceUnknown", "org.freedesktop.DBus.Error.NameHasNoOwner")

Stop = Callable[[], object]


class Target(NamedTuple):
    """An interface of an object. To subscribe, an empty name or path stands for any."""

    name: str
    path: str
    interface: str

    @property
    def properties(self) -> "Target":
        return self._replace(interface="org.freedesktop.DBus.Properties")


BUS = Target("org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus")


class CallError(OmaDigestError):
    """A call was refused or not answered. The peer's words are kept apart, as they may quote ours."""

    def __init__(self, target: Target, member: str, name: str, text: str = "") -> None:
        super().__init__(f"{target.name} failed on {member} ({name.rpartition('.')[2]}).")
        self.name = name
        self.text = text

    @property
    def absent(self) -> bool:
        """Nothing owns the name that was called."""
        return self.name in _ABSENT


class Connection:
    def __init__(self, bus: wire.MessageBus, address: str) -> None:
        self.address = address
        self.unique_name = str(bus.unique_name)
        self.closed: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        """Done once the connection is lost or closed."""
        self.on_call: Callable[[Message], bool] = lambda _: False
        """Returns whether it will answer the call."""
        self._bus = bus
        self._outbox = wire.SendQueue(bus)
        self._replies: dict[int, Callable[[Message | None], None]] = {}
        self._subscribers: list[tuple[Target, str, Callable[..., object]]] = []
        self._owners: dict[str, str] = {BUS.name: BUS.name}
        bus.add_message_handler(self._receive)
        self._watcher = asyncio.create_task(self._watch())

    @classmethod
    async def open(cls, address: str | None = None, *, system: bool = False) -> Self:
        address = address or wire.bus_address(system=system)
        return cls(await wire.connect(address, system=system), address)

    def close(self) -> None:
        if self.closed.done():
            return
        self.closed.set_result(None)
        wire.release(self._bus)
        for on_reply in list(self._replies.values()):
            on_reply(None)

    async def call(
        self,
        target: Target,
        member: str,
        signature: str = "",
        *arguments: Any,
        within: float | None = CALL_SECONDS,
        activate: bool = False,
    ) -> list[Any]:
        """The reply's values. A service that is not running is only started if `activate` asks for that."""
        if self.closed.done():
            raise CallError(target, member, DISCONNECTED)
        answer: asyncio.Future[Message | None] = asyncio.get_running_loop().create_future()
        flags = MessageFlag.NONE if activate else MessageFlag.NO_AUTOSTART
        serial = self.send(method_call(target, member, signature, *arguments, flags=flags))
        self._replies[serial] = lambda reply: None if answer.done() else answer.set_result(reply)
        try:
            async with asyncio.timeout(within):
                reply = await answer
        except TimeoutError:
            raise CallError(target, member, TIMEOUT) from None
        finally:
            self._replies.pop(serial, None)
        if reply is None:
            raise CallError(target, member, DISCONNECTED)
        if reply.message_type is MessageType.ERROR:
            raise CallError(target, member, str(reply.error_name), str(reply.body[0]) if reply.body else "")
        return [wire.plain(value) for value in reply.body]

    async def get(self, target: Target, name: str) -> Any:
        return (await self.call(target.properties, "Get", "ss", target.interface, name))[0]

    async def get_all(self, target: Target) -> dict[str, Any]:
        return dict((await self.call(target.properties, "GetAll", "s", target.interface))[0])

    async def set(self, target: Target, name: str, signature: str, value: Any) -> None:
        await self.call(target.properties, "Set", "ssv", target.interface, name, Variant(signature, value))

    async def owner(self, name: str) -> str:
        """The unique name behind a name, or "" if it has none."""
        try:
            return str((await self.call(BUS, "GetNameOwner", "s", name))[0])
        except CallError as error:
            if error.absent:
                return ""
            raise

    async def can_start(self, name: str) -> bool:
        """Whether the bus would start a service for the name."""
        return name in (await self.call(BUS, "ListActivatableNames"))[0]

    def subscribe(self, target: Target, member: str, callback: Callable[..., object]) -> Stop:
        """Call back with each signal's values. Only the current owner of the target's name is believed."""
        self._track(target.name)
        return self._listen(target, member, callback)

    def watch_owner(self, name: str, callback: Callable[[str], object]) -> Stop:
        """Call back with the name's new owner, or with "" when it has lost its owner."""

        def changed(changed_name: str, _old: str, new: str) -> None:
            if changed_name == name:
                callback(new)

        return self._listen(BUS, "NameOwnerChanged", changed, arg0=name)

    def send(self, message: Message | bytes) -> int:
        """Returns its serial. What is sent often can be encoded once. A failure shows as `closed`."""
        if self.closed.done():
            return 0
        return self._outbox.send(message if isinstance(message, bytes) else wire.encode(message))

    def _listen(self, target: Target, member: str, callback: Callable[..., object], arg0: str = "") -> Stop:
        terms = {"sender": target.name, "path": target.path, "interface": target.interface}
        terms |= {"type": "signal", "member": member, "arg0": arg0}
        rule = ",".join(f"{key}='{value}'" for key, value in terms.items() if value)
        subscriber = (target, member, partial(callback))  # the wrapper makes it unlike any other

        def stop() -> None:
            if subscriber in self._subscribers:
                self._subscribers.remove(subscriber)
                self.send(method_call(BUS, "RemoveMatch", "s", rule))

        self._subscribers.append(subscriber)
        self.send(method_call(BUS, "AddMatch", "s", rule))
        return stop

    def _track(self, name: str) -> None:
        if not name or name in self._owners:
            return

        def answered(reply: Message | None) -> None:
            if reply and reply.message_type is MessageType.METHOD_RETURN:
                self._owners[name] = reply.body[0]

        self._owners[name] = ""
        self.watch_owner(name, partial(self._owners.__setitem__, name))
        self._replies[self.send(method_call(BUS, "GetNameOwner", "s", name))] = answered

    def _receive(self, message: Message) -> bool:
        if message.message_type is MessageType.METHOD_CALL:
            return self.on_call(message)
        if message.message_type is MessageType.SIGNAL:
            self._deliver(message)
        elif on_reply := self._replies.pop(message.reply_serial, None):
            on_reply(message)
        return True

    def _deliver(self, signal: Message) -> None:
        for target, member, callback in list(self._subscribers):
            if (
                (signal.member, signal.interface) == (member, target.interface)
                and target.path in ("", signal.path)
                and (not target.name or self._owners[target.name] == signal.sender)
            ):
                with contained(f"A subscriber to {member}"):
                    callback(*wire.plain(signal.body))

    async def _watch(self) -> None:
        try:
            await self._bus.wait_for_disconnect()  # type: ignore[no-untyped-call,unused-ignore]
        except (OSError, EOFError):
            log.debug("The bus at %s went away", self.address)
        finally:
            self.close()


def method_call(
    target: Target, member: str, signature: str = "", *arguments: Any, flags: MessageFlag = MessageFlag.NONE
) -> Message:
    return Message(
        destination=target.name,
        path=target.path,
        interface=target.interface,
        member=member,
        flags=flags,
        signature=signature,
        body=list(arguments),
    )
