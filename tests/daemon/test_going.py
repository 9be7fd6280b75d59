"""Popups, Go and Reply over a real bus, with mock servers and apps. The messages are invented."""

import pytest

from omadigest.adapters.bus.connection import Connection, Target
from omadigest.adapters.bus.names import NOTIFICATIONS
from omadigest.adapters.bus.wire import Message, Variant
from omadigest.api.errors import OmaDigestError, OutOfReachError
from omadigest.core import limits
from tests.support.bus import eventually
from tests.support.daemon import omadigest, omadigest_json
from tests.support.fake_servers import FakeNewMako, FakeNewSwaync, FakePlasma
from tests.support.in_process import services
from tests.support.popups import FakeServer, FakeService, notify, variants
from tests.support.sources import install_program

QUICK, WORK = "are you free on Friday?", "can you send me the contract?"
OPENS = ("default", "Open")
GTK = Target("org.gtk.Notifications", "/org/gtk/Notifications", "org.gtk.Notifications")


@pytest.fixture(autouse=True)
def opened(home, monkeypatch):
    """What `xdg-open` was given. No app of this machine is seen."""
    monkeypatch.setenv("XDG_DATA_DIRS", str(home / "no-apps"))
    install_program(home, monkeypatch, "xdg-open", f'echo "$XDG_ACTIVATION_TOKEN $#:$1" >{home}/opened')
    return home / "opened"


@pytest.fixture
async def start(bus):
    started = []

    async def started_one(service):
        started.append(await service.start())
        return service

    yield started_one
    for service in started:
        service.connection.close()


@pytest.fixture
async def server(start):
    return await start(FakeServer())


def install_app(home, name, *lines):
    file = home / f"data/applications/{name}.desktop"
    file.parent.mkdir(exist_ok=True)
    file.write_text("\n".join(["[Desktop Entry]", "Type=Application", *lines]))


async def listed(call, count=1, where=lambda _entry: True):
    async def entries():
        found = (await call("Open"))["entries"]
        return len(found) == count and all(map(where, found)) and [found]

    return (await eventually(entries))[0]


async def why_closed(call):
    await listed(call, 0)
    return [entry["closed_because"] for entry in (await call("Open", all=True))["entries"]]


async def ask(connection, text=QUICK, **options):
    return await notify(connection, "Slack", "[acme] from Mira", text, **options)


@pytest.mark.parametrize(
    ("signal", "value", "because"),
    [("ActionInvoked", "default", "You opened it"), ("NotificationReplied", "yes", "You replied")],
)
async def test_a_click_or_a_reply_closes_a_quick_question(server, call, connection, signal, value, because):
    popup = await ask(connection)
    await listed(call)
    server.signal(signal, "us", popup, value)
    assert await why_closed(call) == [because]


async def test_other_buttons_and_other_programs_close_nothing(server, call, connection):
    popup = await ask(connection)
    for key in ("settings", "later", "do-not-show"):
        server.signal("ActionInvoked", "us", popup, key)
    for reason in (1, 2, 3, 4):
        server.signal("NotificationClosed", "uu", popup, reason)
    click = Message.new_signal(*NOTIFICATIONS[1:], "ActionInvoked", "us", [popup, "default"])
    connection.send(click)
    await notify(connection, "Slack", "[acme] from Jo", WORK)
    assert [entry["opened"] for entry in await listed(call, 2)] == [False, False]


async def test_only_its_own_app_withdraws_a_popup(server, call, connection, start, monkeypatch):
    monkeypatch.setattr(limits, "WITHDRAWAL_EARLIEST", 0)
    monkeypatch.setattr(limits, "WITHDRAWAL_WAIT", 0.2)
    await call("SetPrivacy", app="telegram", mode="local")
    cleared, read = [await notify(connection, "Telegram", name, QUICK) for name in ("Mira Chen", "Jo Park")]
    await listed(call, 2)
    await (await start(FakeService())).connection.call(NOTIFICATIONS, "CloseNotification", "u", cleared)
    await connection.call(NOTIFICATIONS, "CloseNotification", "u", read)
    assert [entry["author"] for entry in await listed(call, 1)] == ["Mira Chen"]


async def test_a_replacement_settles_a_failure_through_the_steps_between(server, call, connection):
    popup = await notify(
        connection, "nightly", "Sync failed", "Cannot reach the server", hints={"urgency": 2}
    )
    await notify(connection, "nightly", "Trying again", "Attempt 2 of 5", replaces=popup)
    await listed(call)
    await notify(connection, "nightly", "All done", "Finished in 4 minutes", replaces=popup)
    assert await why_closed(call) == ["A later message settled it"]


async def test_only_go_presses_and_only_the_default_action(start, connection):
    plasma, pressed = await start(FakePlasma()), []
    plasma.on_invoke_action = lambda *action: pressed.append(action)
    async with services() as call:
        await notify(connection, "Slack", "[acme] from Jo", WORK, actions=("delete", "Delete"))
        popup = await ask(connection, actions=(*OPENS, "delete", "Delete"))
        await listed(call, 2, lambda entry: (entry["go"]["via"] == "action") is (entry["author"] == "Mira"))
        ids = {entry["author"]: entry["id"] for entry in await listed(call, 2)}
        assert (await call("Go", id=ids["Mira"], print=True))["label"] == "Open in Slack"
        assert pressed == []
        for entry in ids.values():
            await call("Go", id=entry)
        assert pressed == [(popup, "default")]
        assert [entry["author"] for entry in await listed(call)] == ["Jo"]


@pytest.mark.parametrize("ends", ["the popup", "the sender", "the server"])
async def test_a_dead_action_gives_way_to_the_app(start, home, ends):
    install_app(home, "com.slack.Slack", "Name=Slack", f"Exec=sh -c 'env >{home}/started'")
    plasma, sender = await start(FakePlasma()), await Connection.open()
    async with services() as call:
        popup = await ask(sender, WORK, actions=OPENS)
        (entry,) = await listed(call, 1, lambda entry: entry["go"]["via"] == "action")
        if ends == "the popup":
            plasma.signal("NotificationClosed", "uu", popup, 1)
        else:
            (sender if ends == "the sender" else plasma.connection).close()
        await listed(call, 1, lambda entry: entry["go"]["label"] == "Open Slack")
        assert (await call("Go", id=entry["id"], token="t-1"))["target"] == "com.slack.Slack"
        started = home / "started"
        await eventually(lambda: started.exists() and "XDG_ACTIVATION_TOKEN=t-1" in started.read_text())
        await listed(call, 1, lambda entry: entry["opened"])
    sender.close()


class App(FakeService):
    names = ("org.example.Talk",)

    def __init__(self):
        self.calls = []

    def on_activate_action(self, *arguments):
        self.calls.append(arguments)

    on_activate = on_activate_action


class Shell(FakeService):
    names = (GTK.name,)

    def on_add_notification(self, *_arguments):
        pass


@pytest.mark.parametrize("by_signal", [False, True])
async def test_a_click_on_a_gtk_popup_closes_that_one(call, connection, start, by_signal):
    shell, _ = await start(Shell()), await start(App())
    for name in ("Mira", "Jo"):
        fields = {"title": f"[acme] from {name}", "body": QUICK}
        fields |= {"default-action": "app.show", "default-action-target": name}
        await connection.call(GTK, "AddNotification", "ssa{sv}", "com.slack.Slack", name, variants(fields))
    await listed(call, 2)
    if by_signal:
        shell.emit(*GTK[1:], "ActionInvoked", "sssava{sv}", "com.slack.Slack", "Jo", "app.show", [], {})
    else:
        app = Target(App.names[0], "/com/slack/Slack", "org.freedesktop.Application")
        await shell.connection.call(app, "ActivateAction", "sava{sv}", "show", [Variant("s", "Jo")], {})
    assert [entry["author"] for entry in await listed(call)] == ["Mira"]


async def test_an_apps_own_action_needs_no_server(call, connection, start):
    app, _ = await start(App()), await start(Shell())
    fields = {"title": "Build failed", "priority": "urgent", "default-action": "app.show"}
    fields["default-action-target"] = Variant("(su)", ["room", 7])
    await connection.call(GTK, "AddNotification", "ssa{sv}", "org.example.Talk", "n", variants(fields))
    (entry,) = await listed(call)
    assert (await call("Go", id=entry["id"], token="t-2"))["via"] == "action"
    assert app.calls == [("show", [["room", 7]], {"activation-token": "t-2", "desktop-startup-id": "t-2"})]


async def test_a_link_that_fails_gives_way_to_raising_the_app(
    server, call, connection, start, home, monkeypatch
):
    install_program(home, monkeypatch, "xdg-open", "exit 3")
    hints = {"desktop-entry": "org.example.Talk", "urgency": 2}
    await notify(connection, "Talk", "Build failed", "See https://ci.example.org/7", hints=hints)
    (entry,) = await listed(call)
    with pytest.raises(OmaDigestError, match="xdg-open failed"):
        await call("Go", id=entry["id"])
    install_app(home, "org.example.Talk", "Name=Talk", "DBusActivatable=true")
    app = await start(App())
    assert ((await call("Go", id=entry["id"]))["via"], app.calls) == ("app", [({},)])


async def test_the_last_way_is_the_servers_list(start, connection):
    swaync, shown = await start(FakeNewSwaync()), []
    swaync.on_set_visibility = shown.append
    async with services() as call:
        await notify(connection, "notify-send", "Backup failed", "The disk is full", hints={"urgency": 2})
        (entry,) = await listed(call)
        assert ((await call("Go", id=entry["id"]))["via"], shown) == ("list", [True])


async def test_mako_keeps_only_the_held_popups_that_need_the_user(start, connection, monkeypatch):
    monkeypatch.setattr(limits, "COPY_SHOWN", 0.1)
    mako = await start(FakeNewMako())
    async with services() as call:
        await call("SetMode", mode="focus", consent=True)
        await ask(connection, actions=OPENS)
        chatter = await notify(connection, "Slack", "[acme] in #random", "Jo: haha", actions=OPENS)
        assert await eventually(lambda: mako.closed) == [chatter]


def test_the_command_opens_a_link_with_the_launchers_token(daemon, opened, monkeypatch):
    monkeypatch.setenv("XDG_ACTIVATION_TOKEN", "t-3")
    link = "https://ci.example.org/run?a=1&b=$HOME"
    daemon.call("Push", title="Build failed", category="failure", link=link)
    assert omadigest_json("go", "1", "--print") == {
        "via": "link",
        "target": link,
        "label": "Open on ci.example.org",
    }
    assert daemon.call("Go", id="1", opens_links=True)["via"] == "link"
    assert not opened.exists()
    assert omadigest("go", "1").returncode == 0
    assert opened.read_text() == f"t-3 1:{link}\n"

    item = daemon.call("Push", title="Disk failed", app="raid", category="failure")["item"]
    for command, told in [(["go"], "no action, link or app"), (["reply", "ok"], "takes no reply")]:
        refused = omadigest(command[0], item["id"], *command[1:])
        assert (refused.returncode, told in refused.stderr) == (1, True)


class Phone(FakeService):
    names = ("org.kde.kdeconnect",)

    def __init__(self):
        self.message = {"appName": "Slack", "title": "Mira", "text": f"Q&A: {QUICK}", "replyId": "r-1"}
        self.sent = []

    def on_devices(self, _reachable, _paired):
        return "as", ["pixel"]

    def on_active_notifications(self):
        return "as", ["1"]

    def on_get_all(self, _interface):
        return "a{sv}", variants(self.message)

    def on_get(self, _interface, name):
        return "v", Variant("s", self.message[name])

    def on_send_reply(self, reply_id, text):
        self.sent.append((reply_id, text))


async def test_a_reply_goes_to_the_phone_while_it_has_the_message(server, call, start):
    phone = await start(Phone())
    await notify(phone.connection, "KDE Connect", "Slack", f"Mira: Q&amp;A: {QUICK}")
    (entry,) = await listed(call, 1, lambda entry: entry["can_reply"])
    phone.message["replyId"] = "another"
    with pytest.raises(OutOfReachError, match="nothing was sent"):
        await call("Reply", id=entry["id"], text="no")
    phone.message["replyId"] = "r-1"
    await call("Reply", id=entry["id"], text="yes <3")
    assert (phone.sent, await why_closed(call)) == ([("r-1", "yes <3")], ["You replied"])
