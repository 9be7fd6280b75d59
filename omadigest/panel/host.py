"""What QML may ask of the desktop: the clipboard, links, apps and starting the daemon."""

from PySide6.QtCore import Property, QObject, QUrl, Signal, Slot
from PySide6.QtGui import QDesktopServices, QGuiApplication

from omadigest import __version__
from omadigest.adapters.applications import Application, Applications
from omadigest.adapters.daemon_start import start_daemon
from omadigest.adapters.launch import launch
from omadigest.api.errors import OmaDigestError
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
        self._applications = Applications()

    resident = Property(bool, lambda self: self._resident, constant=True)
    """Whether a hidden window can be brought back."""
    version = Property(str, lambda _self: __version__, constant=True)
    applications = Property(int, lambda _self: 1, constant=True)

    @Slot(str)
    def copy(self, text: str) -> None:
        QGuiApplication.clipboard().setText(text)

    @Slot(str, result=bool)
    def openLink(self, link: str) -> bool:
        url = QUrl(link)
        return url.scheme() in ("http", "https") and bool(url.host()) and QDesktopServices.openUrl(url)

    @Slot(str, result=str)
    def installedName(self, app: str) -> str:
        """What the desktop calls the app, or "" if it is not installed."""
        found = self._applications.find([app])
        return found.name if found else ""

    @Slot(str)
    def openApp(self, app: str) -> None:
        if found := self._applications.find([app]):
            self._worker.spawn(self._launch(found))

    @Slot()
    def startDaemon(self) -> None:
        self._worker.spawn(self._start_daemon())

    async def _launch(self, application: Application) -> None:
        try:
            await launch(application.command, {}, watch_for=1)
        except OmaDigestError as error:
            self.asked.emit("complain", f"{application.name} did not open. {error}")

    async def _start_daemon(self) -> None:
        try:
            await start_daemon()
        except OmaDigestError as error:
            self.startEnded.emit(str(error))
        else:
            self.startEnded.emit("")
