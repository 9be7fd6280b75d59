"""What QML may ask of the desktop: the clipboard, links, apps' icons and starting the daemon."""

from functools import cached_property

from PySide6.QtCore import Property, QObject, QUrl, Signal, Slot
from PySide6.QtGui import QDesktopServices, QGuiApplication

from omadigest import __version__
from omadigest.adapters.daemon_start import start_daemon
from omadigest.api.errors import OmaDigestError
from omadigest.panel.app_icons import AppIcons
from omadigest.panel.worker import Worker


class Host(QObject):
    asked = Signal(str, str)
    """The window should do something: "reveal" an id, make a "digest", explain a "mode", or "complain"."""
    startEnded = Signal(str)
    """Why the daemon did not start, or "" if it did."""

    def __init__(self, worker: Worker, *, resident: bool) -> None:
        super().__init__()
        self._resident = resident
        self._worker = worker

    resident = Property(bool, lambda self: self._resident, constant=True)
    """Whether a hidden window can be brought back."""
    version = Property(str, lambda _self: __version__, constant=True)

    @cached_property
    def app_icons(self) -> AppIcons:
        return AppIcons()

    @Slot(str)
    def copy(self, text: str) -> None:
        QGuiApplication.clipboard().setText(text)

    @Slot(str, result=bool)
    def openLink(self, link: str) -> bool:
        url = QUrl(link)
        return url.scheme() in ("http", "https") and bool(url.host()) and QDesktopServices.openUrl(url)

    @Slot("QStringList", result=str)
    def appIcon(self, names: list[str]) -> str:
        """Its address, or "" if no app of these names is installed with one."""
        number = self.app_icons.number(names)
        return "" if number is None else f"image://app/{number}"

    @Slot(result=str)
    def activationToken(self) -> str:
        from omadigest.panel.activation import token_for

        return token_for(QGuiApplication.focusWindow())

    @Slot()
    def startDaemon(self) -> None:
        self._worker.spawn(self._start_daemon())

    async def _start_daemon(self) -> None:
        try:
            await start_daemon()
        except OmaDigestError as error:
            self.startEnded.emit(str(error))
        else:
            self.startEnded.emit("")
