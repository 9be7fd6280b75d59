from functools import partial

import pytest

from omadigest.adapters.bus.connection import BUS, Connection
from omadigest.adapters.bus.names import NOTIFICATIONS
from omadigest.adapters.bus.notifier import Button, Notifier, Popup
from omadigest.adapters.bus.wire import Message, MessageType
from tests.support.bus import eventually
from tests.support.popups import FakeServer


@pytest.mark.parametrize(
    ("capabilities", "body"), [(["body-markup"], "&lt;b&gt;a &amp; b?"), (["body"], "<b>a & b?")]
)
async def test_text_stays_text(connection, capabilities, body):
    server = await FakeServer().start()
    server.capabilities = capabilities
    assert await Notifier(connection).show(Popup(title="t\0", body="<b>a & b\ud800"))
    assert (server.shown[0].summary, server.shown[0].body) == ("t", body)


async def test_only_the_servers_own_signal_presses_a_button(connection):
    server, other, pressed = await FakeServer().start(), await Connection.open(), []
    buttons = {
        key: Button(label=key, press=lambda token, key=key: pressed.append(key + token))
        for key in ("default", "snooze")
    }
    await Notifier(connection).show(Popup(title="t", body="", buttons=buttons))
    signal = {"path": NOTIFICATIONS.path, "interface": NOTIFICATIONS.interface, "member": "ActionInvoked"}
    other.send(
        Message(
            connection.unique_name,
            message_type=MessageType.SIGNAL,
            signature="us",
            body=[1, "snooze"],
            **signal,
        )
    )
    await other.call(BUS, "GetId")
    server.signal("ActionInvoked", "us", 2, "snooze")
    server.signal("ActivationToken", "us", 2, "another popup's")
    server.signal("ActionInvoked", "us", 1, "default")
    assert await eventually(lambda: pressed) == ["default"]


async def test_an_id_means_nothing_to_the_next_server(connection):
    first, pressed = await FakeServer().start(), []
    notifier = Notifier(connection)
    await notifier.show(
        Popup(title="t", body="", buttons={"default": Button(label="Open", press=pressed.append)})
    )
    await first.connection.call(BUS, "ReleaseName", "s", NOTIFICATIONS.name)
    second = await FakeServer().start()
    second.signal("ActionInvoked", "us", 1, "default")
    await notifier.show(Popup(title="later", body=""))
    assert pressed == []


async def test_a_missing_or_hung_server_is_a_failure(connection, monkeypatch):
    notifier = Notifier(connection)
    assert not await notifier.show(Popup(title="t", body=""))
    server = await FakeServer().start()
    server.connection.on_call = lambda _call: True
    monkeypatch.setattr(connection, "call", partial(connection.call, within=0.05))
    assert not await notifier.show(Popup(title="t", body=""))


async def test_a_slot_holds_one_popup_and_a_brief_critical_one_is_closed(connection):
    server, notifier = await FakeServer().start(), Notifier(connection)
    for level in (10, 20):
        await notifier.show(Popup(title="Volume", body="", level=level, slot="v", critical=True, seconds=1))
    assert [(sent.id, sent.hints["value"]) for sent in server.shown] == [(1, 10), (1, 20)]
    assert await eventually(lambda: server.closed) == [1]
