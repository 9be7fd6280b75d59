"""The desktop's colour scheme and accent, from the settings portal.

Qt's own wheels learn neither on most Wayland compositors, and GNOME's accent nowhere. With no portal,
both stay empty and the theme goes by Qt's palette.
"""

from contextlib import suppress
from typing import Any

from PySide6.QtCore import Property, QObject, Signal, Slot
from PySide6.QtGui import QColor

from omadigest.adapters.bus.connection import CallError, Connection, Target

PORTAL = Target(
    "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop", "org.freedesktop.portal.Settings"
)
NAMESPACE = "org.freedesktop.appearance"
_SCHEMES = {1: "dark", 2: "light"}


class Appearance(QObject):
    changed = Signal()
    _heard = Signal(str, str)

    def __init__(self) -> None:
        super().__init__()
        self._values = {"scheme": "", "accent": ""}
        self._heard.connect(self.prefer)

    scheme = Property(str, lambda self: self._values["scheme"], notify=changed)
    accent = Property(str, lambda self: self._values["accent"], notify=changed)

    @Slot(str, str)
    def prefer(self, name: str, value: str) -> None:
        self._values[name] = value
        self.changed.emit()

    async def follow(self, connection: Connection) -> None:
        connection.subscribe(PORTAL, "SettingChanged", self._take)
        with suppress(CallError):
            (settings,) = await connection.call(PORTAL, "ReadAll", "as", [NAMESPACE], activate=True)
            for key, value in settings.get(NAMESPACE, {}).items():
                self._take(NAMESPACE, key, value)

    def _take(self, namespace: str, key: str, value: Any) -> None:
        if (namespace, key) == (NAMESPACE, "color-scheme"):
            self._heard.emit("scheme", _SCHEMES.get(value, ""))
        elif (namespace, key) == (NAMESPACE, "accent-color"):
            # The portal says "no accent" with a component outside 0 to 1.
            chosen = all(0 <= part <= 1 for part in value)
            self._heard.emit("accent", QColor.fromRgbF(*value).name() if chosen else "")
