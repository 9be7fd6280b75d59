"""Showing our own popups through the user's notification server."""

import asyncio
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import field

from omadigest.adapters.bus.connection import CallError, Connection, method_call
from omadigest.adapters.bus.names import APP_ID, NOTIFICATIONS
from omadigest.adapters.bus.wire import Variant, sendable
from omadigest.core import limits
from omadigest.core.records.base import record

APP_NAME = "OmaDigest"
ALERT_SOUND = "message-new-instant"
# The html module would do this too, at the price of loading its table of entities.
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


@record
class Button:
    label: str
    press: Callable[[str], object]
    """Is given the token with which a window may take the focus, if the server sent one."""


@record
class Popup:
    title: str = field(repr=False)
    body: str = field(repr=False)
    """Plain text."""
    icon: str = ""
    buttons: Mapping[str, Button] = field(default_factory=dict)
    """By action key. The one called "default" is a click on the popup."""
    seconds: int | None = None
    """How long it stays. None leaves that to the server, and 0 keeps it until it is dismissed."""
    transient: bool = False
    level: int | None = None
    """A percentage to draw as a bar."""
    slot: str = ""
    """It takes the place of the last popup in the same slot."""
    critical: bool = False
    sound: str = ""
    """A name in the sound theme."""
    silent: bool = False
    """It also goes without the sound that a server gives every popup."""
    app_name: str = APP_NAME


class Notifier:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._buttons: dict[int, Mapping[str, Button]] = {}
        self._slots: dict[str, int] = {}
        self._up: deque[int] = deque(maxlen=limits.LIVE_POPUPS)
        self._expiries: dict[int, asyncio.TimerHandle] = {}
        self._token = (0, "")
        connection.subscribe(NOTIFICATIONS, "ActivationToken", self._about_to_press)
        connection.subscribe(NOTIFICATIONS, "ActionInvoked", self._pressed)
        connection.subscribe(NOTIFICATIONS, "NotificationClosed", self._closed)
        connection.watch_owner(NOTIFICATIONS.name, self._server_changed)

    async def show(self, popup: Popup) -> bool:
        """Whether the server took it."""
        try:
            (capabilities,) = await self._connection.call(NOTIFICATIONS, "GetCapabilities")
            (shown,) = await self._connection.call(
                NOTIFICATIONS,
                "Notify",
                "susssasa{sv}i",
                popup.app_name,
                self._slots.get(popup.slot, 0),
                popup.icon or APP_ID,
                sendable(popup.title),
                sendable(popup.body.translate(_ESCAPES) if "body-markup" in capabilities else popup.body),
                [part for key, button in popup.buttons.items() for part in (key, button.label)],
                _hints(popup),
                -1 if popup.seconds is None else popup.seconds * 1000,
            )
        except CallError:
            return False
        self._remember(shown, popup)
        return True

    def _remember(self, shown: int, popup: Popup) -> None:
        self._closed(shown)
        self._up.append(shown)
        if popup.slot:
            self._slots[popup.slot] = shown
        if popup.critical and popup.seconds:  # Most servers never let a critical popup expire.
            self._expiries[shown] = asyncio.get_running_loop().call_later(popup.seconds, self._close, shown)
        self._buttons[shown] = popup.buttons
        if len(self._buttons) > limits.LIVE_POPUPS:
            del self._buttons[next(iter(self._buttons))]

    def close_all(self) -> None:
        for shown in self._up:
            self._close(shown)

    def _close(self, shown: int) -> None:
        self._connection.send(method_call(NOTIFICATIONS, "CloseNotification", "u", shown))

    def _about_to_press(self, shown: int, token: str) -> None:
        self._token = shown, token

    def _pressed(self, shown: int, key: str) -> None:
        (owner, token), self._token = self._token, (0, "")
        with suppress(KeyError):
            button = self._buttons[shown][key]
            del self._buttons[shown]  # Some servers report one click twice.
            asyncio.get_running_loop().call_soon(button.press, token if owner == shown else "")

    def _closed(self, shown: int, _reason: int = 0) -> None:
        # Its buttons are kept: some servers report the close before the click that caused it.
        self._slots = {slot: held for slot, held in self._slots.items() if held != shown}
        if shown in self._up:
            self._up.remove(shown)
        if expiry := self._expiries.pop(shown, None):
            expiry.cancel()

    def _server_changed(self, _owner: str) -> None:
        """The next server gives the same ids to other popups."""
        for shown in list(self._expiries):
            self._closed(shown)
        self._buttons.clear()
        self._slots.clear()
        self._up.clear()


def _hints(popup: Popup) -> dict[str, Variant]:
    hints = {
        "desktop-entry": Variant("s", APP_ID),
        "urgency": Variant("y", 2 if popup.critical else 1),
    }
    if popup.silent:
        hints["suppress-sound"] = Variant("b", True)
    elif popup.sound:
        hints["sound-name"] = Variant("s", popup.sound)
    if popup.transient:
        hints["transient"] = Variant("b", True)
    if popup.level is not None:
        hints["value"] = Variant("i", popup.level)
    return hints
