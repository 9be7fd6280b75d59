"""Sending popups as apps do, and a plain notification server to send them to."""

import itertools
import json
import re
from contextlib import contextmanager
from typing import NamedTuple

from omadigest.adapters.bus.connection import BUS, Connection
from omadigest.adapters.bus.names import NOTIFICATIONS
from omadigest.adapters.bus.notifier import APP_NAME
from omadigest.adapters.bus.wire import Message, Variant, plain
from tests.support.bus import running, wait_for

NOTIFY = "susssasa{sv}i"
_SIGNATURES = {bool: "b", int: "y", str: "s"}


def variants(values):
    return {
        key: value if isinstance(value, Variant) else Variant(_SIGNATURES[type(value)], value)
        for key, value in values.items()
    }


async def notify(connection, app, summary, body="", *, hints=None, actions=(), replaces=0, to=NOTIFICATIONS):
    """The popup's id. It stays until it is closed."""
    arguments = [app, replaces, "", summary, body, list(actions), variants(hints or {}), 0]
    return (await connection.call(to, "Notify", NOTIFY, *arguments, within=60))[0]


def send(bus, app, summary, body, *actions):
    """A popup that stays. Unlike notify-send, this does not wait for one of its actions."""
    arguments = [app, "0", "", summary, body, str(len(actions)), *actions, "0", "0"]
    return int(bus.run("busctl", "--user", "call", *NOTIFICATIONS, "Notify", NOTIFY, *arguments).split()[1])


class Sent(NamedTuple):
    id: int
    app: str
    summary: str
    body: str
    actions: list
    hints: dict


class RefusedError(Exception):
    """Makes a fake answer with the D-Bus error of this name."""


class FakeService:
    """Answers a call such as `GetDnd` with its method `on_get_dnd`, which returns a signature and values."""

    names = ()

    async def start(self):
        self.connection = await Connection.open()
        self.connection.on_call = self._answer
        for name in self.names:
            await self.connection.call(BUS, "RequestName", "su", name, 4)
        return self

    def emit(self, path, interface, member, signature, *values):
        self.connection.send(Message.new_signal(path, interface, member, signature, list(values)))

    def _answer(self, call):
        name = "on_" + re.sub(r"(?<=.)(?=[A-Z])", "_", call.member).lower()
        if not hasattr(self, name):
            return False
        self.caller = call.sender
        try:
            signature, *values = getattr(self, name)(*plain(call.body)) or ("",)
            self.connection.send(Message.new_method_return(call, signature, values))
        except RefusedError as error:
            self.connection.send(Message.new_error(call, str(error), "refused"))
        return True


class FakeServer(FakeService):
    """A server that we have no adapter for. It shows everything."""

    names = (NOTIFICATIONS.name,)
    information = ("Plain", "nobody", "1", "1.2")
    capabilities = ("actions", "body", "body-markup")

    def __init__(self):
        self.shown = []
        self.closed = []
        self._ids = itertools.count(1)

    def shows(self, sent):
        return True

    def signal(self, member, signature, *values):
        self.emit(NOTIFICATIONS.path, NOTIFICATIONS.interface, member, signature, *values)

    def on_get_server_information(self):
        return "ssss", *self.information

    def on_get_capabilities(self):
        return "as", list(self.capabilities)

    def on_notify(self, app, replaces, _icon, summary, body, actions, hints, _timeout):
        sent = Sent(replaces or next(self._ids), app, summary, body, actions, hints)
        if self.shows(sent):
            self.shown.append(sent)
        return "u", sent.id

    def on_close_notification(self, shown):
        self.closed.append(shown)
        self.signal("NotificationClosed", "uu", shown, 3)


@contextmanager
def overheard(bus, folder):
    """Yields a function that gives the title and body of every popup that OmaDigest has sent."""
    log = folder / "overheard"
    rule = f"type='method_call',member='Notify',arg0='{APP_NAME}',destination='{NOTIFICATIONS.name}'"

    def sent():
        calls = [json.loads(line) for line in log.read_text().split("\n")[:-1] if line.startswith("{")]
        ours = [call for call in calls if call.get("destination") == NOTIFICATIONS.name]
        return ["\n".join(call["payload"]["data"][3:5]) for call in ours]

    command = ["busctl", f"--address={bus.address}", "monitor", "--json=short", f"--match={rule}"]
    with log.open("w") as output, running(*command, stdout=output, stderr=output):
        wait_for(log.read_text)
        yield sent
