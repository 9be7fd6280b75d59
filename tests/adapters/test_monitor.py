import asyncio
import itertools
import socket
import tracemalloc

import pytest

from omadigest.adapters.bus.connection import Connection, Target, method_call
from omadigest.adapters.bus.monitor import Monitor
from omadigest.adapters.bus.names import NOTIFICATIONS
from omadigest.adapters.bus.popups import PopupFollower
from omadigest.adapters.bus.tap import MonitorRefusedError
from omadigest.adapters.bus.wire import MessageBus, MessageFlag, Variant, release
from omadigest.core import limits
from omadigest.core.records.arrival import Notification
from tests.support.bus import private_bus
from tests.support.popups import NOTIFY, FakeServer, FakeService, notify, variants
from tests.support.servers import notify_send

GTK = Target("org.gtk.Notifications", "/org/gtk/Notifications", "org.gtk.Notifications")
BACKEND = Target("", "/org/freedesktop/portal/desktop", "org.freedesktop.impl.portal.Notification")
PLASMA_BACKEND = BACKEND._replace(name="org.freedesktop.impl.portal.desktop.plasmanotify")
GTK_BACKEND = BACKEND._replace(name="org.freedesktop.impl.portal.desktop.gtk")


class Listening:
    def __init__(self, ours, monitor, app):
        self.ours, self.monitor, self.app = ours, monitor, app

    def send(self, target, member, signature, *arguments):
        self.app.send(method_call(target, member, signature, *arguments, flags=MessageFlag.NO_REPLY_EXPECTED))

    def notify(self, summary, body="", hints=None, to=NOTIFICATIONS):
        self.send(to, "Notify", NOTIFY, "app", 0, "", summary, body, [], variants(hints or {}), -1)

    async def heard(self):
        self.notify("the end")
        heard = []
        async for _popup, notification in self.monitor.events(PopupFollower()):
            if notification.summary == "the end":
                return heard
            heard.append(notification)
        pytest.fail("the monitor was disconnected")


@pytest.fixture
async def listening(connection):
    ours = await Connection.open()
    monitor = await Monitor.open(ours)
    yield Listening(ours, monitor, connection)
    monitor.close()
    ours.close()


async def backend(name):
    service = FakeService()
    service.names = (name,)
    return await service.start()


async def test_notify_send_is_heard_and_its_popup_still_shows(listening, bus, dunst):
    for number in range(3):
        notify_send(
            bus, "Mail", f"héllo {number}", "a < b", "-u", "critical", "-h", "string:image-path:/x/Mira"
        )
    assert await listening.heard() == [
        Notification(app_name="Mail", summary=f"héllo {number}", body="a < b", hints={"urgency": 2})
        for number in range(3)
    ]
    assert dunst.displayed() >= 3


async def test_our_own_popups_are_known_by_connection_not_by_name(listening):
    await FakeServer().start()
    await notify(listening.ours, "Anything", "ours")
    await notify(listening.app, "OmaDigest", "a namesake", actions=["a", "A", "odd"], replaces=7)
    (heard,) = await listening.heard()
    assert (heard.summary, heard.actions, heard.replaces) == ("a namesake", (("a", "A"),), "7")


async def test_an_original_to_a_unique_name_is_kept_and_forwarded_copies_are_not(listening):
    proxy, shell = await FakeServer().start(), await backend("org.gnome.Shell")
    pid = {"sender-pid": Variant("u", 7)}
    to_shell = NOTIFICATIONS._replace(name=shell.connection.unique_name)
    listening.notify("original", hints=pid, to=NOTIFICATIONS._replace(name=proxy.connection.unique_name))
    listening.notify("old copy", hints=pid, to=to_shell)
    listening.notify("new copy", hints={"x-shell-sender": ":1.9"}, to=to_shell)
    listening.notify("to a watcher", to=NOTIFICATIONS._replace(interface="org.kde.NotificationWatcher"))
    assert [heard.summary for heard in await listening.heard()] == ["original"]


@pytest.mark.parametrize(("target", "count"), [(GTK, 1), (PLASMA_BACKEND, 1), (GTK_BACKEND, 0)])
async def test_only_the_last_hop_of_an_application_notification_is_heard(listening, target, count):
    unique = (await backend(target.name)).connection.unique_name
    fields = {"title": "Mira", "body": "hi", "priority": "urgent", "icon": Variant("ay", b"png")}
    fields["buttons"] = Variant("aa{sv}", [variants({"label": "Reply", "action": "app.reply"})])
    listening.send(
        target._replace(name=unique), "AddNotification", "ssa{sv}", "org.a.B", "m", variants(fields)
    )
    expected = Notification(
        app_name="",
        summary="Mira",
        body="hi",
        hints={"desktop-entry": "org.a.B", "urgency": 2},
        actions=(("app.reply", "Reply"),),
        replaces="m",
    )
    assert await listening.heard() == [expected] * count


async def test_a_popup_that_carries_a_file_descriptor_is_heard(listening, bus):
    drawing = await MessageBus(negotiate_unix_fd=True).connect()
    await drawing.request_name(PLASMA_BACKEND.name)
    with socket.socket(socket.AF_UNIX) as icon:
        fields = variants({"title": "Mira", "icon": Variant("(sv)", ["file-descriptor", Variant("h", 0)])})
        call = method_call(PLASMA_BACKEND, "AddNotification", "ssa{sv}", "org.a.B", "m", fields)
        call.unix_fds = [icon.fileno()]
        await drawing.call(call)
    release(drawing)
    assert [heard.summary for heard in await listening.heard()] == ["Mira"]


async def test_urgency_may_be_any_integer_type(listening):
    for signature in "ynqiuxt":
        listening.notify("x", hints={"urgency": Variant(signature, 2)})
    assert [heard.hints for heard in await listening.heard()] == [{"urgency": 2}] * 7


async def test_wrong_types_are_dropped_and_the_rest_is_heard(listening):
    odd = [Variant("d", float("nan")), Variant("a{yv}", {1: Variant("at", [])}), Variant("(bg)", [True, "s"])]
    for value in [*odd, True, 9]:
        listening.notify("x", hints={"urgency": value, "desktop-entry": value, "category": "im"})
        fields = dict.fromkeys(["title", "body", "priority", "buttons", "category", "display-hint"], value)
        listening.send(GTK, "AddNotification", "ssa{sv}", "org.a.B", "", variants(fields))
    listening.send(NOTIFICATIONS, "Notify", "s", "too few arguments")
    expected = [{"category": "im"}, {"desktop-entry": "org.a.B", "urgency": 1}]
    assert [heard.hints for heard in await listening.heard()] == expected * 5


async def test_huge_images_and_bodies_are_skipped_as_they_pass(listening):
    image = Variant("(iiibiiay)", [3840, 4096, 15360, True, 8, 4, bytes(60 * limits.MIB)])
    listening.notify("picture", hints={"image-data": image, "urgency": 0})
    listening.notify("essay", "é" * 5_000_000, hints={"category": "im"})
    tracemalloc.start()
    try:
        picture, essay = await listening.heard()
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (picture.hints, essay.hints) == ({"urgency": 0}, {"category": "im"})
    assert essay.body == "é" * (limits.BUS_TEXT_BYTES // 2) + "…"
    assert peak < limits.MIB


async def test_a_burst_arrives_whole_while_other_tasks_run(listening):
    turns = itertools.count()

    async def other():
        while True:
            next(turns)
            await asyncio.sleep(0)

    for number in range(2_000):
        listening.notify(str(number))
    task = asyncio.create_task(other())
    heard = await listening.heard()
    task.cancel()
    assert [int(notification.summary) for notification in heard] == list(range(2_000))
    assert next(turns) >= 2_000 / limits.BUS_BATCH


async def test_a_refused_monitor_is_one_clear_error(home):
    policy = (
        '<deny send_destination="org.freedesktop.DBus" send_interface="org.freedesktop.DBus.Monitoring"/>'
    )
    with private_bus(home / "strict", policy) as strict:
        ours = await Connection.open(strict.address)
        with pytest.raises(MonitorRefusedError, match="refused to let OmaDigest listen"):
            await Monitor.open(ours)
        ours.close()


async def test_listening_ends_with_the_bus(listening, bus):
    bus.process.kill()
    assert [heard async for heard in listening.monitor.events(PopupFollower())] == []
