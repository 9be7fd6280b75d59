"""The panel as a whole: its line to the daemon, its tray icon, and a window made on first use."""

import json
import time
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint, QRect, Signal, Slot
from PySide6.QtGui import QGuiApplication, QWindow

from omadigest.api.errors import OmaDigestError
from omadigest.panel.appearance import Appearance
from omadigest.panel.host import Host
from omadigest.panel.link import DaemonLink, OpenClient
from omadigest.panel.tray import Tray
from omadigest.panel.worker import Worker

if TYPE_CHECKING:
    from omadigest.panel.window import Scene

_GAP = 8
_KEY_GRAB = 1
"""Seconds. On X11 the key binding that asks for a toggle has itself just taken the focus away."""
_OUT_OF_SIGHT = (QWindow.Visibility.Hidden, QWindow.Visibility.Minimized)


class Panel(QObject):
    summoned = Signal(bool, str)
    """From any thread: whether to toggle, and what to reveal."""
    _needs_window = Signal(str, str)

    def __init__(self, worker: Worker, open_client: OpenClient, *, resident: bool = True) -> None:
        super().__init__()
        self._worker = worker
        self.link = DaemonLink(worker, open_client)
        self.host = Host(worker, resident=resident)
        self.appearance = Appearance()
        self.tray = Tray(self.link)
        self.scene: Scene | None = None
        self._focus_changed_at = 0.0
        self.summoned.connect(self.summon)
        self._needs_window.connect(self._ask_window)
        self.host.startEnded.connect(self.link.look_again)
        self.tray.toggled.connect(self.toggle)
        self.tray.asked.connect(self._ask)

    @Slot(bool, str)
    def summon(self, toggle: bool, target: str) -> None:
        """A toggle hides only the window in use. One behind others, or on another workspace, comes here."""
        if toggle and not target and self._is_in_use():
            self.toggle()
        else:
            self._ask_window("reveal", target)

    def _is_in_use(self) -> bool:
        if self.scene is None or self.scene.window.visibility() in _OUT_OF_SIGHT:
            return False
        just_grabbed = not _on_wayland() and time.monotonic() - self._focus_changed_at < _KEY_GRAB
        return self.scene.window.isActive() or just_grabbed

    def _note_focus(self) -> None:
        self._focus_changed_at = time.monotonic()

    def toggle(self) -> None:
        if self.scene and self.scene.window.visibility() not in _OUT_OF_SIGHT:
            self.scene.window.hide()
        else:
            self.show()

    def show(self) -> None:
        if self.scene is None:
            from omadigest.panel.window import Scene

            self.scene = Scene(self.link, self.host, self.appearance)
            self.scene.window.activeChanged.connect(self._note_focus)
        window = self.scene.window
        if not window.isActive() and _on_wayland():
            # There a window may not raise itself, but one that is shown anew gets the focus.
            window.hide()
        if window.visibility() in _OUT_OF_SIGHT:
            self._place(window)
            window.showNormal()
        window.requestActivate()

    def close(self) -> None:
        self.tray.icon.hide()
        if self.scene:
            self.scene.close()
            self.scene = None

    def _ask(self, request: str, argument: str) -> None:
        if request == "mode":
            self._worker.spawn(self._set_mode(json.loads(argument)))
        else:
            self._ask_window(request, argument)

    async def _set_mode(self, request: dict[str, object]) -> None:
        """With no window, unless there is something to ask or to explain."""
        try:
            outcome = await self.link.call("SetMode", **request)
        except OmaDigestError as error:
            self._needs_window.emit("complain", str(error))
            return
        if outcome["needs_consent"] or outcome["notes"]:
            self._needs_window.emit("mode", json.dumps({"request": request, "outcome": outcome}))

    @Slot(str, str)
    def _ask_window(self, request: str, argument: str) -> None:
        self.show()
        self.host.asked.emit(request, argument)

    def _place(self, window: QWindow) -> None:
        icon = self.tray.spot()
        if not icon.isNull() and (screen := QGuiApplication.screenAt(icon.center())):
            window.setFramePosition(beside(icon, window.frameGeometry(), screen.availableGeometry()))


def _on_wayland() -> bool:
    return QGuiApplication.platformName().startswith("wayland")


def beside(icon: QRect, frame: QRect, room: QRect) -> QPoint:
    """Below an icon in the upper half of the screen, above one in the lower half, and always on screen."""
    left = icon.center().x() - frame.width() // 2
    below = icon.center().y() < room.center().y()
    top = icon.bottom() + _GAP if below else icon.top() - frame.height() - _GAP
    return QPoint(
        max(room.left() + _GAP, min(left, room.right() - frame.width() - _GAP)),
        max(room.top(), min(top, room.bottom() - frame.height())),
    )
