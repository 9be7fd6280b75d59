import os
import time
from contextlib import AsyncExitStack

import pytest

from omadigest.app import sample_day
from omadigest.panel.worker import Worker
from tests.support.daemon import Daemon
from tests.support.in_process import services
from tests.support.panel import open_panel
from tests.support.servers import notify_send


@pytest.fixture
def daemon(bus, home, caplog):
    """The daemon's services on the bus, from a thread: starting a process would be half of each test."""
    worker, stack = Worker(), AsyncExitStack()
    try:
        worker.submit(stack.enter_async_context(services('names = ["sam"]\nschedule = []\n'))).result()
        yield Daemon(bus, home / "daemon-output")
    finally:
        worker.submit(stack.aclose()).result()
        worker.stop()
    assert [record.message for record in caplog.get_records("call") if record.levelname == "ERROR"] == []


@pytest.fixture
def send(dunst, daemon, bus):
    """Sends through real notify-send, and waits until the daemon has it."""

    def send_one(app, summary, body="", *options, heard=True):
        before = daemon.call("Status")["received"]
        notify_send(bus, app, summary, body, *options)
        daemon.wait_for_received(before + heard)

    return send_one


@pytest.fixture
def demo(qapp, monkeypatch):
    """The panel on the sample day, as `omadigest demo` runs it. The day brings its own time zone."""
    with monkeypatch.context() as patch:
        patch.setenv("TZ", os.environ.get("TZ", "UTC"))
        with sample_day.afternoon() as open_client, open_panel(open_client) as driver:
            yield driver
    time.tzset()


@pytest.fixture
def alone(bus, qapp):
    """The panel with no daemon behind it."""
    with open_panel() as driver:
        yield driver
