"""The real GNOME Keyring, on a private bus and in the test's own home."""

import subprocess
from contextlib import contextmanager

from tests.support.bus import running, wait_for

SECRETS = ["dbus-send", "--session", "--print-reply", "--dest=org.freedesktop.secrets"]
SERVICE = [*SECRETS, "/org/freedesktop/secrets"]
LOGIN = "/org/freedesktop/secrets/collection/login"


class Keyring:
    def __init__(self, bus, process):
        self.bus = bus
        self.process = process

    def has_default_collection(self):
        return LOGIN in self.bus.run(*SERVICE, "org.freedesktop.Secret.Service.ReadAlias", "string:default")

    def lock(self):
        self.bus.run(*SERVICE, "org.freedesktop.Secret.Service.Lock", f"array:objpath:{LOGIN}")


@contextmanager
def keyring_server(bus):
    command = ["gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets"]
    with running(*command, env=bus.env, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        process.stdin.write(b"test")
        process.stdin.close()
        bus.wait_for_name("org.freedesktop.secrets")
        keyring = Keyring(bus, process)
        wait_for(keyring.has_default_collection)
        yield keyring
