"""A notification server that restarts or hangs, and a bus that goes away."""

import os
import signal
from contextlib import closing

from omadigest.adapters import paths
from omadigest.adapters.bus.connection import BUS
from omadigest.adapters.store.database import Store
from tests.support import traffic
from tests.support.background import background_server, send
from tests.support.bus import wait_for
from tests.support.servers import NOTIFICATIONS, dunst_server, notify_send


def focus(daemon):
    """Returns the server's process id, which is new if it had to be restarted for its config."""
    daemon.call("SetMode", mode="focus", consent=True)
    ask = ("busctl", "--user", "call", *BUS, "GetConnectionUnixProcessID", "s", NOTIFICATIONS)
    return int(daemon.bus.run(*ask).split()[1])


def test_focus_carries_on_when_the_server_restarts(dunst, daemon, bus, display):
    os.kill(focus(daemon), signal.SIGKILL)
    wait_for(lambda: not daemon.call("Status")["holding"])
    with dunst_server(bus, display) as successor:
        wait_for(lambda: daemon.call("Status")["holding"])
        notify_send(bus, "syncer", "Copied a file")
        daemon.wait_for_received(1)
        assert successor.displayed() == 0
        daemon.call("Push", title="Database is down", urgency="critical")
        wait_for(lambda: successor.displayed() == 1)
        daemon.call("SetMode", mode="observe")


def test_an_alert_waits_for_a_server_and_is_sent_once(daemon):
    daemon.call("Push", title="Database is down", urgency="critical")
    with background_server() as first:
        wait_for(lambda: first.shown and not daemon.call("Status")["pending"])
    with background_server() as second:
        daemon.call("Push", title="Queue is down", urgency="critical")
        wait_for(lambda: second.shown)
    assert [popup.summary for popup in first.shown + second.shown] == ["Database is down", "Queue is down"]


def test_a_hung_server_blocks_nothing_and_its_alert_stays_pending(server, daemon):
    server.hangs = True
    daemon.call("Push", title="Database is down", urgency="critical")
    assert daemon.call("Status")["needs_you"] == 1
    wait_for(lambda: any(each["action"] == "error" for each in daemon.call("Decisions")["decisions"]))

    server.hangs = False
    daemon.call("Push", title="Queue is down", urgency="critical")
    wait_for(lambda: server.shown)
    assert [popup.summary for popup in server.shown] == ["Queue is down"]
    assert "Database is down" in str(daemon.call("Digest")["sections"])


def test_it_stops_cleanly_and_popups_come_back_after_a_server_hung_in_focus(dunst, daemon, bus):
    server = focus(daemon)
    os.kill(server, signal.SIGSTOP)
    try:
        daemon.process.terminate()
        assert daemon.process.wait(60) == 0
    finally:
        os.kill(server, signal.SIGCONT)
    wait_for(lambda: notify_send(bus, "syncer", "Copied a file") and dunst.displayed())


def test_without_its_bus_it_commits_and_exits_with_a_message(server, daemon, bus):
    send(traffic.first(traffic.distinct_titles(), 50))
    daemon.wait_for_received(50)
    bus.process.kill()
    assert daemon.process.wait(60) == 1
    assert "The session bus went away" in daemon.log
    with closing(Store(paths.state_folder())) as store:
        assert len(store.state.items) == 50
