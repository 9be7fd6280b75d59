"""Following each popup from the call that shows it to its end. Nothing here is stored."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from omadigest.adapters.bus import routes
from omadigest.adapters.bus.app_actions import APPLICATION, AppAction
from omadigest.adapters.bus.frames import CALL, RETURN, SIGNAL, Frame
from omadigest.adapters.bus.names import NOTIFICATIONS
from omadigest.core import limits
from omadigest.core.entries.fates import Fate
from omadigest.core.records.arrival import Notification

_Key = TypeVar("_Key")

RULES = (
    f"type='method_return',sender='{NOTIFICATIONS.name}'",
    f"type='signal',sender='{NOTIFICATIONS.name}',interface='{NOTIFICATIONS.interface}'",
    f"type='method_call',interface='{NOTIFICATIONS.interface}',member='CloseNotification'",
    f"type='method_call',sender='{routes.GTK}',interface='{APPLICATION}',member='ActivateAction'",
    *(
        f"interface='{interface}',member='{member}'"
        for interface in (routes.GTK, routes.PORTAL_BACKEND)
        for member in ("RemoveNotification", "ActionInvoked")
    ),
)
# Other buttons may mean "later" or "settings".
_READING = re.compile(r"default|(?!.*(?:not|never|dont))(?:.*[-_.])?(?:open|view|show|read)", re.IGNORECASE)


@dataclass(eq=False, repr=False)
class FollowedPopup:
    sender: str
    has_default: bool
    app_action: AppAction | None = None
    number: int = 0
    """The server's id for it, while the server has it."""
    on_numbered: Callable[[int], object] | None = None
    item: str = ""
    """What it became, if its text is kept."""
    replaces: "FollowedPopup | None" = None
    """Only until it is read, when `replaced` takes over."""
    replaced: tuple[str, ...] = ()
    """The items whose popups were in its place before."""
    early_fates: list[Fate] | None = field(default_factory=list)
    """What befell it while it waited to be read. None after that."""
    shown: Notification | None = None
    """Its text, only while it is up and only if that was asked for."""

    def read_as(self, item: str) -> list[Fate]:
        """Returns what befell it meanwhile."""
        if earlier := self.replaces:
            items = dict.fromkeys(filter(None, (*earlier.replaced, earlier.item)))
            self.replaced = tuple(items)[-limits.GROUP_ITEMS :]
        fates = self.early_fates or []
        self.item, self.replaces, self.early_fates = item, None, None
        return fates


class Arrived(NamedTuple):
    popup: FollowedPopup
    notification: Notification


class Befell(NamedTuple):
    popup: FollowedPopup
    fate: Fate


class PopupFollower:
    def __init__(self) -> None:
        self.keeps_text: Callable[[Notification], bool] = lambda _: False
        self._server = ""
        self._asked: dict[tuple[str, int], FollowedPopup] = {}
        self._numbered: dict[int, FollowedPopup] = {}
        """Closed ones too: an app may withdraw what has expired, and a close may precede its click."""
        self._named: dict[tuple[str, str], FollowedPopup] = {}
        self._relayed: tuple[int, AppAction | None] = (0, None)

    def on_screen(self) -> dict[int, Notification]:
        return {popup.number: popup.shown for popup in self._numbered.values() if popup.shown}

    def forget_text(self) -> None:
        for popup in (*self._asked.values(), *self._numbered.values()):
            popup.shown = None

    def served_by(self, server: str) -> None:
        """The next server gives the same ids to other popups."""
        if server != self._server:
            for popup in self._numbered.values():
                popup.number = 0
            self._server, self._numbered = server, {}

    def see(self, frame: Frame, owners: Mapping[str, str]) -> Arrived | Befell | None:
        if notification := routes.read(frame, owners):
            return Arrived(self._arrived(frame, notification), notification)
        if frame.kind == RETURN:
            self._answered(frame)
        elif frame.interface == NOTIFICATIONS.interface:
            return self._of_numbered(frame)
        elif frame.interface == APPLICATION:
            return self._activated(frame)
        elif frame.signature == "ssa{sv}":
            # A portal's backend passes it on by Notify, which has no room for the app's own action.
            app, _, fields = frame.body
            self._relayed = (hash((app, str(fields.get("title")))), AppAction.default_of(app, fields))
        elif frame.signature.startswith("ss"):
            return self._of_named(frame, owners)
        return None

    def _arrived(self, frame: Frame, notification: Notification) -> FollowedPopup:
        popup = FollowedPopup(frame.sender, has_default="default" in dict(notification.actions))
        if frame.interface == NOTIFICATIONS.interface:
            if self._relayed[0] == hash((notification.hints.get("desktop-entry"), notification.summary)):
                popup.app_action, self._relayed = self._relayed[1], (0, None)
            popup.replaces = self._numbered.get(frame.body[1])
            popup.shown = notification if self.keeps_text(notification) else None
            _keep(self._asked, (frame.sender, frame.serial), popup)
        else:
            app, name, fields = frame.body
            popup.app_action = AppAction.default_of(app, fields)
            popup.replaces = self._named.get((app, name))
            _keep(self._named, (app, name), popup)
        return popup

    def _answered(self, frame: Frame) -> None:
        if frame.signature == "u" and (
            popup := self._asked.pop((frame.destination, frame.reply_serial), None)
        ):
            popup.number = frame.body[0]
            _keep(self._numbered, popup.number, popup)
            if popup.on_numbered:
                popup.on_numbered(popup.number)
            if popup.shown and len(shown := self.on_screen()) > limits.LIVE_POPUPS:
                self._numbered[next(iter(shown))].shown = None

    def _of_numbered(self, frame: Frame) -> Befell | None:
        popup = self._numbered.get(frame.body[0]) if frame.signature in ("u", "uu", "us") else None
        if popup is None:
            return None
        if frame.kind == CALL:
            is_withdrawal = frame.member == "CloseNotification" and frame.sender == popup.sender
            return Befell(popup, Fate.WITHDRAWN) if is_withdrawal else None
        if frame.member == "NotificationClosed":
            popup.number, popup.shown = 0, None
            return Befell(popup, Fate.CLOSED)
        if frame.member == "ActionInvoked" and _READING.fullmatch(str(frame.body[-1])):
            return Befell(popup, Fate.CLICKED)
        return Befell(popup, Fate.REPLIED) if frame.member == "NotificationReplied" else None

    def _of_named(self, frame: Frame, owners: Mapping[str, str]) -> Befell | None:
        popup = self._named.get((frame.body[0], frame.body[1]))
        if popup and frame.member == "RemoveNotification" and frame.sender == popup.sender:
            del self._named[frame.body[0], frame.body[1]]
            return Befell(popup, Fate.WITHDRAWN)
        if popup and frame.kind == SIGNAL and frame.sender in owners.values() and frame.signature[2:3] == "s":
            action = frame.body[2]
            is_default = popup.app_action is not None and action == popup.app_action.name
            return Befell(popup, Fate.CLICKED) if is_default or _READING.fullmatch(action) else None
        return None

    def _activated(self, frame: Frame) -> Befell | None:
        """GNOME tells only the app of a click. Without a target, it could be on any of several popups."""
        called = [
            each for each in self._named.values() if each.app_action and each.app_action.is_called(frame)
        ]
        return Befell(called[-1], Fate.CLICKED) if len(called) == 1 or (called and frame.body[1]) else None


def _keep(kept: dict[_Key, FollowedPopup], key: _Key, popup: FollowedPopup) -> None:
    """What it replaces, or pushes out, can no longer be followed."""
    gone = kept.pop(key, None)
    if gone is None and len(kept) >= limits.FOLLOWED_POPUPS:
        gone = kept.pop(next(iter(kept)))
    if gone:
        gone.number, gone.shown = 0, None
    kept[key] = popup
