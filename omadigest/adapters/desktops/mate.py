"""MATE's notification daemon. It drops what it does not show, and exits when it is idle."""

from omadigest.adapters.desktops.gsettings import DndKey, KeySwitch


class Mate(KeySwitch):
    key = "mate"
    dnd_key = DndKey(
        "org.mate.NotificationDaemon", "/org/mate/notification-daemon/", "do-not-disturb", silent_when=True
    )
