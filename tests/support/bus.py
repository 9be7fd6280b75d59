"""A private bus, and waiting for what happens on it."""

import asyncio
import inspect
import os
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

# Its one service folder is its own, so no call can start what is installed. The limits are a session bus's.
CONFIG = """<busconfig>
  <type>session</type>
  <listen>unix:path={folder}/bus</listen>
  <servicedir>{folder}/services</servicedir>
  <policy context="default">
    <allow user="*"/><allow own="*"/>
    <allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/>
    {policy}
  </policy>
  <limit name="max_incoming_bytes">1000000000</limit>
  <limit name="max_outgoing_bytes">1000000000</limit>
  <limit name="max_message_size">1000000000</limit>
  <limit name="max_replies_per_connection">50000</limit>
</busconfig>"""

PATIENCE = 30


def wait_for(condition, seconds=PATIENCE):
    """The condition's first true value. Not for tests whose own event loop must run: see `eventually`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s: {condition}"
        time.sleep(0.02)
    return value


async def eventually(condition, seconds=PATIENCE):
    """The first true value of a condition, which may be async."""
    deadline = time.monotonic() + seconds
    while True:
        value = condition()
        if value := await value if inspect.isawaitable(value) else value:
            return value
        assert time.monotonic() < deadline, f"still false after {seconds} s: {condition}"
        await asyncio.sleep(0.02)


def stop(process):
    process.terminate()
    try:
        process.wait(5)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


@contextmanager
def running(*command, **options):
    """A program that is stopped when the block ends."""
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, **options}
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            stop(process)


class Bus:
    def __init__(self, address, process):
        self.address = address
        self.process = process

    @property
    def env(self):
        """The test's whole environment, for a program that should use this bus."""
        return {**os.environ, "DBUS_SESSION_BUS_ADDRESS": self.address}

    def run(self, *command):
        done = subprocess.run(command, env=self.env, capture_output=True, text=True, timeout=PATIENCE)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def has_owner(self, name):
        ask = ["--dest=org.freedesktop.DBus", "/", "org.freedesktop.DBus.NameHasOwner", f"string:{name}"]
        return self.run("dbus-send", "--session", "--print-reply", *ask).endswith("true")

    def offer(self, folder, name, command):
        """Make a name activatable."""
        (folder / f"services/{name}.service").write_text(f"[D-BUS Service]\nName={name}\nExec={command}\n")
        self.run(
            "busctl", "--user", "call", "org.freedesktop.DBus", "/", "org.freedesktop.DBus", "ReloadConfig"
        )

    def wait_for_name(self, name, seconds=PATIENCE):
        wait_for(lambda: self.has_owner(name), seconds)


@contextmanager
def private_bus(folder: Path, policy=""):
    """The folder's path must be short enough for a socket."""
    (folder / "services").mkdir(parents=True, exist_ok=True)
    config = folder / "bus.conf"
    config.write_text(CONFIG.format(folder=folder, policy=policy))
    command = ["dbus-daemon", f"--config-file={config}", "--nofork", "--print-address"]
    with running(*command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        address = process.stdout.readline().strip()
        assert address, "dbus-daemon did not start"
        yield Bus(address, process)
