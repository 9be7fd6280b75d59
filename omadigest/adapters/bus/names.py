"""The names that our servers and clients agree on. See docs/dbus.md."""

from omadigest.adapters.bus.connection import Target

APP_ID = "org.omadigest.OmaDigest"
"""Also the name of the desktop entry and of the icon."""
UNIT = "omadigest.service"

DAEMON = "org.omadigest.Daemon1"
CODED = ".Coded"
"""Added to an interface's name, it gives the same methods, with errors in JSON."""
BAD_INPUT = "org.omadigest.Error.BadInput"
FAILED = "org.omadigest.Error.Failed"

NOTIFICATIONS = Target(
    "org.freedesktop.Notifications", "/org/freedesktop/Notifications", "org.freedesktop.Notifications"
)
SYSTEMD = Target("org.freedesktop.systemd1", "/org/freedesktop/systemd1", "org.freedesktop.systemd1.Manager")


def target_of(name: str) -> Target:
    """For a name that serves the interface of that name, at the path of that name."""
    return Target(name, "/" + name.replace(".", "/"), name)
