"""A real X server, real dunst and real notify-send."""

import subprocess
from contextlib import contextmanager

from tests.support.bus import running

NOTIFICATIONS = "org.freedesktop.Notifications"


@contextmanager
def x_server():
    """Yields a value for DISPLAY."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp", "-noreset"]
    with running(*command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        number = process.stdout.readline().strip()
        assert number, "Xvfb did not start"
        yield f":{number}"


class Dunst:
    def __init__(self, bus, process):
        self.bus = bus
        self.process = process

    def ctl(self, *arguments):
        return self.bus.run("dunstctl", *arguments)

    def displayed(self):
        return int(self.ctl("count", "displayed"))


@contextmanager
def dunst_server(bus, display):
    with running("dunst", env={**bus.env, "DISPLAY": display}, stderr=subprocess.DEVNULL) as process:
        bus.wait_for_name(NOTIFICATIONS)
        yield Dunst(bus, process)


def notify_send(bus, app, summary, body="", *options):
    """Send through libnotify, which needs a server, and return the popup's id."""
    return int(bus.run("notify-send", "--print-id", f"--app-name={app}", *options, "--", summary, body))
