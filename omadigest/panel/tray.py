"""The tray icon and its menu."""

import json
import math
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any, NamedTuple, Self

from PySide6.QtCore import QObject, QRect, QTimer, Signal
from PySide6.QtGui import QAction, QActionGroup, QCursor, QGuiApplication, QIcon, QPixmap
from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from omadigest.panel import icons
from omadigest.panel.link import RUNNING, DaemonLink

# A bar's colour cannot be known, so the icon brings its own background.
_IDLE, _NEEDS_YOU, _QUIET, _STOPPED = "#5b6070", "#2563d9", "#6246c9", "#8a5a1c"


class Look(NamedTuple):
    """Each state differs in shape as well as in colour."""

    colour: str
    icon: str
    needs_you: int = 0

    @classmethod
    def of(cls, status: Mapping[str, Any]) -> Self:
        if not status.get("listening"):
            return cls(_STOPPED, "warning")
        if status["mode"] != "observe":
            return cls(_QUIET, "moon", status["needs_you"])
        return cls(_NEEDS_YOU if status["needs_you"] else _IDLE, "now", status["needs_you"])

    def to_icon(self, sizes: tuple[int, ...] = (16, 22, 32, 64)) -> QIcon:
        tile = f'<rect width="20" height="20" rx="{10 if self.icon == "moon" else 5}" fill="{self.colour}"/>'
        icon = QIcon()
        for size in sizes:
            icon.addPixmap(QPixmap.fromImage(icons.draw(tile + self._face(), size)))
        return icon

    def _face(self) -> str:
        if not self.needs_you:
            outline = icons.outline(self.icon, "white", stroke=1.9)
            return f'<g transform="translate(2.5 2.5) scale(.75)">{outline}</g>'
        size = 14 if self.needs_you < 10 else 12
        return (
            f'<text x="10" y="{10 + 0.36 * size}" text-anchor="middle" font-family="sans-serif"'
            f' font-weight="bold" font-size="{size}" fill="white">{min(self.needs_you, 99)}</text>'
        )


APP_LOOK = Look(_NEEDS_YOU, "now")


def end_of_bar(screen: QRect, room: QRect) -> QRect:
    """Where trays usually are: at the right of a bar, or at the foot of an upright one."""
    if room == screen:
        return QRect()
    left = screen.left() if room.left() > screen.left() else screen.right()
    is_on_top = room.top() > screen.top() and room.bottom() == screen.bottom()
    return QRect(left, screen.top() if is_on_top else screen.bottom(), 1, 1)


def _seconds_left(status: Mapping[str, Any]) -> float:
    until = status.get("mode_until")
    return max(0, (datetime.fromisoformat(until) - datetime.now(UTC)).total_seconds()) if until else 0


class Tray(QObject):
    toggled = Signal()
    asked = Signal(str, str)
    """To "reveal" the window, make a "digest", or set a "mode" with these arguments, as JSON."""
    quit = Signal()

    def __init__(self, link: DaemonLink) -> None:
        super().__init__()
        self._link = link
        self.look: Look | None = None
        self._clicked = QRect()
        self.menu = QMenu()
        self._add(self.tr("Open"), "reveal")
        self._digest = self._add(self.tr("Digest now"), "digest")
        self.menu.addSeparator()
        self._modes = QActionGroup(self)
        self._labels = {"observe": self.tr("Observe"), "focus": self.tr("Focus"), "batch": self.tr("Batch")}
        self.focus = QMenu(self.menu)
        self._add_mode(self.focus, self.tr("For 25 minutes"), mode="focus", minutes=25)
        self._add_mode(self.focus, self.tr("For an hour"), mode="focus", minutes=60)
        self._until_meeting = self._add_mode(self.focus, "", mode="focus", until_meeting=True)
        self._add_mode(self.focus, self.tr("Until I end it"), mode="focus")
        for mode, label in self._labels.items():
            action = (
                self.menu.addMenu(self.focus)
                if mode == "focus"
                else self._add_mode(self.menu, label, mode=mode)
            )
            action.setData(mode)
            self._modes.addAction(action).setCheckable(True)
        # Not every tray says when its menu opens, so the time left is kept true while there is one.
        self._countdown = QTimer(self, singleShot=True)
        self._countdown.timeout.connect(self.update)
        self.menu.addSeparator()
        self.menu.addAction(self.tr("Close tray icon")).triggered.connect(self.quit)
        self.icon = QSystemTrayIcon()
        self.icon.setContextMenu(self.menu)
        self.icon.activated.connect(self._activated)
        link.statusChanged.connect(self.update)
        self.update()

    def update(self) -> None:
        status = self._link.latest
        if (look := Look.of(status)) != self.look:
            self.look = look
            self.icon.setIcon(look.to_icon())
        self.icon.setToolTip(self._summary(status))
        self._digest.setEnabled(self._link.condition == RUNNING)
        self._modes.setEnabled(self._link.condition == RUNNING)
        for action in self._modes.actions():
            is_on, label = action.data() == status.get("mode"), self._labels[action.data()]
            action.setChecked(is_on)
            action.setText(f"{label} ({note})" if is_on and (note := self._mode_note(status)) else label)
        meeting, label = status.get("next_meeting"), self.tr("Until the next meeting")
        self._until_meeting.setEnabled(bool(meeting))
        self._until_meeting.setText(
            f"{label} ({datetime.fromisoformat(meeting).astimezone():%H:%M})" if meeting else label
        )
        self._countdown.stop()
        if seconds := _seconds_left(status):
            self._countdown.start(int(seconds % 60 * 1000) + 1000)

    def _mode_note(self, status: Mapping[str, Any]) -> str:
        hours, minutes = divmod(math.ceil(_seconds_left(status) / 60), 60)
        parts = [
            self.tr("{0} h").format(hours) * bool(hours),
            self.tr("{0} min").format(minutes) * bool(minutes),
        ]
        left = self.tr("{0} left").format(" ".join(filter(None, parts))) if any(parts) else ""
        return ", ".join(filter(None, (status["mode_reason"], left)))

    def spot(self) -> QRect:
        """Where the icon is, as far as can be known. Empty where the compositor places windows."""
        if not QSystemTrayIcon.isSystemTrayAvailable() or QGuiApplication.platformName().startswith(
            "wayland"
        ):
            return QRect()
        # Until the tray has taken it in, the icon claims to be in the very corner.
        if not (icon := self.icon.geometry()).topLeft().isNull():
            return icon
        # A tray on D-Bus, such as Plasma's, never says. The last click does.
        screen = QGuiApplication.primaryScreen()
        return (
            end_of_bar(screen.geometry(), screen.availableGeometry())
            if self._clicked.isNull()
            else self._clicked
        )

    def _add(self, label: str, request: str) -> QAction:
        action = self.menu.addAction(label)
        action.triggered.connect(lambda: self._ask(request, ""))
        return action

    def _add_mode(self, menu: QMenu, label: str, **arguments: object) -> QAction:
        action = menu.addAction(label)
        action.triggered.connect(lambda: self._ask("mode", json.dumps(arguments)))
        return action

    def _ask(self, request: str, argument: str) -> None:
        # The tick follows the daemon, which may yet refuse.
        self.update()
        self.asked.emit(request, argument)

    def _activated(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason is QSystemTrayIcon.ActivationReason.Trigger:
            self._clicked = QRect(QCursor.pos(), QCursor.pos())
            self.toggled.emit()

    def _summary(self, status: Mapping[str, Any]) -> str:
        """Only counts: a tray host may read a tooltip as markup."""
        if not status:
            return self.tr("OmaDigest is not running")
        if not status["listening"]:
            return self.tr("OmaDigest cannot hear notifications")
        count = status["needs_you"]
        needs = {0: self.tr("Nothing needs you"), 1: self.tr("1 thing needs you")}.get(count)
        quiet = self.tr(". Popups are held") if status["holding"] else ""
        if quiet and (note := self._mode_note(status)):
            quiet += f" ({note})"
        return f"OmaDigest: {needs or self.tr('{0} things need you').format(count)}{quiet}"
