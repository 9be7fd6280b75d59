"""The calls by which a popup reaches the screen, read as notifications. Any value may have any type."""

import html
import math
import re
from collections.abc import Mapping
from typing import Any

from omadigest.adapters.bus.frames import CALL, Byte, Frame
from omadigest.adapters.bus.names import NOTIFICATIONS
from omadigest.core import limits
from omadigest.core.records.arrival import Notification, icon_name

GTK = "org.gtk.Notifications"
PORTAL_BACKEND = "org.freedesktop.impl.portal.Notification"
_PLASMA_PORTAL = "org.freedesktop.impl.portal.desktop.plasmanotify"

RULES = (
    f"type='method_call',interface='{NOTIFICATIONS.interface}',member='Notify'",
    f"type='method_call',interface='{GTK}',member='AddNotification'",
    f"type='method_call',interface='{PORTAL_BACKEND}',member='AddNotification'",
)
SERVERS = (NOTIFICATIONS.name, _PLASMA_PORTAL)
"""The names behind which popups are drawn."""

_UNREAD = re.compile(r"image|icon|sound-file|sender-pid")  # A picture's path can name a contact.
_TEXT_HINTS = ("desktop-entry", "category", "x-kde-origin-name", "x-kde-display-appname")
_PRIORITIES = {"low": 0, "urgent": 2}


def read(frame: Frame, owners: Mapping[str, str]) -> Notification | None:
    """The notification that a call carries, unless the same one crosses the bus again in another call."""
    if frame.kind != CALL:
        return None
    # GNOME forwards each Notify to its shell, and most portal backends pass theirs on to a server.
    to_server = any(frame.destination in (name, owners.get(name)) for name in SERVERS)
    if (frame.interface, frame.signature) == (NOTIFICATIONS.interface, "susssasa{sv}i"):
        return _from_notify(*frame.body) if to_server and "x-shell-sender" not in frame.body[6] else None
    if frame.signature == "ssa{sv}" and (frame.interface == GTK or to_server):
        return _from_application(*frame.body)
    return None


def usable_hints(hints: Mapping[str, Any]) -> dict[str, str | int | float | bool]:
    return {
        key: value[: limits.HINT_LENGTH] if isinstance(value, str) else value
        for key, value in hints.items()
        if _is_usable(key, value)
    }


def _is_usable(key: str, value: Any) -> bool:
    if key == "urgency":
        return type(value) in (int, Byte) and 0 <= value <= 2
    if key in _TEXT_HINTS:
        return isinstance(value, str)
    scalar = isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value))
    return scalar and not _UNREAD.search(key)


def _from_notify(
    app_name: str,
    replaces: int,
    icon: str,
    summary: str,
    body: str,
    actions: list[str],
    hints: dict[str, Any],
    timeout: int,
) -> Notification:
    return Notification(
        app_name=app_name,
        summary=summary,
        body=body,
        hints=usable_hints(hints),
        actions=tuple(zip(actions[::2], actions[1::2], strict=False)),
        wide_urgency=type(hints.get("urgency")) is int,
        icon=icon_name(icon, hints.get("image-path")),
        timeout=timeout,
        replaces=str(replaces or ""),
    )


def _from_application(app_id: str, popup_id: str, fields: dict[str, Any]) -> Notification:
    urgency = 2 if fields.get("urgent") is True else _PRIORITIES.get(_text(fields, "priority"), 1)
    hints: dict[str, Any] = {"desktop-entry": app_id, "urgency": urgency, "category": fields.get("category")}
    if "transient" in _list(fields, "display-hint"):
        hints["transient"] = True
    buttons = [button for button in _list(fields, "buttons") if isinstance(button, dict)]
    return Notification(
        app_name="",
        summary=_text(fields, "title"),
        # The portal strips the line breaks of `markup-body`. `body` is plain, and must not be read as markup.
        body=html.escape(_text(fields, "body"), quote=False) or _text(fields, "markup-body"),
        hints=usable_hints(hints),
        actions=tuple((_text(button, "action"), _text(button, "label")) for button in buttons),
        icon=icon_name(*_themed_icons(fields)),
        replaces=popup_id,
    )


def _themed_icons(fields: dict[str, Any]) -> list[Any]:
    match fields.get("icon"):
        case ["themed", [*names]]:
            return names
    return []


def _text(fields: dict[Any, Any], key: str) -> str:
    return value if isinstance(value := fields.get(key), str) else ""


def _list(fields: dict[str, Any], key: str) -> list[Any]:
    return value if isinstance(value := fields.get(key), list) else []
