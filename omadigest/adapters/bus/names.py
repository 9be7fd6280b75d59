"""The names that our servers and clients agree on. See docs/dbus.md."""

from omadigest.adapters.bus.connection import Target

DAEMON = "org.omadigest.Daemon1"
BAD_INPUT = "org.omadigest.Error.BadInput"
FAILED = "org.omadigest.Error.Failed"

NOTIFICATIONS = Target(
    "org.freedesktop.Notifications", "/org/freedesktop/Notifications", "org.freedesktop.Notifications"
)


def target_of(name: str) -> Target:
    """One of our names serves the interface of that name, at the path of that name."""
    return Target(name, "/" + name.replace(".", "/"), name)
