import time

from omadigest.adapters.desktops.mako import Mako
from omadigest.adapters.desktops.xfce import Xfce
from omadigest.core.records.arrival import Notification
from tests.support.daemon import running_daemon
from tests.support.fake_servers import FakeNewMako, FakeXfceLog
from tests.support.servers import notify_send


def test_dunsts_history_is_imported_once_without_our_own_popups(dunst, bus, home):
    notify_send(bus, "Slack", "[acme] from Mira", "missed this one")
    notify_send(bus, "OmaDigest", "Mira needs you")
    dunst.ctl("close-all")
    with running_daemon(bus, home) as daemon:
        notify_send(bus, "Slack", "[acme] from Mira", "heard this one")
        daemon.wait_for_received(2)
        dunst.ctl("close-all")
        daemon.restart()
        items = daemon.call("Items")["items"]
    assert [(item["body"], item["repeats"]) for item in items] == [
        ("heard this one", 1),
        ("missed this one", 1),
    ]


async def test_makos_history_is_read_oldest_first(connection):
    server = await FakeNewMako().start()
    entry = {"app-name": "", "desktop-entry": "org.signal.Signal", "category": "", "body": "hi", "urgency": 0}
    server.history = [{**entry, "id": 2, "summary": "Jo"}, {**entry, "id": 1, "summary": "Mira"}]
    hints = {"desktop-entry": "org.signal.Signal", "urgency": 0}
    expected = [Notification(app_name="", summary=name, body="hi", hints=hints) for name in ("Mira", "Jo")]
    assert await Mako(connection).history() == expected


async def test_xfces_log_is_read_where_there_is_one(connection):
    assert await Xfce(connection).history() == []
    log, at = await FakeXfceLog().start(), int(time.time())
    log.rows = [["a1", at * 10**6, "UTC", "slack", "Slack", "icon", "Mira", "hi", [], -1, False]]
    assert await Xfce(connection).history() == [
        Notification(app_name="Slack", summary="Mira", body="hi", hints={"desktop-entry": "slack"}, at=at)
    ]
