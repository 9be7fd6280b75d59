"""The QML window. Nothing of Qt Quick is loaded until it is first opened."""

from PySide6.QtCore import QObject, QSize, QUrl
from PySide6.QtGui import QImage
from PySide6.QtQml import QQmlApplicationEngine
from PySide6.QtQuick import QQuickImageProvider, QQuickWindow
from shiboken6 import delete

from omadigest.adapters.paths import bundled
from omadigest.api.errors import OmaDigestError
from omadigest.panel import icons
from omadigest.panel.host import Host


class IconProvider(QQuickImageProvider):
    """Serves image://icon/NAME/RRGGBB."""

    def __init__(self) -> None:
        super().__init__(QQuickImageProvider.ImageType.Image)

    def requestImage(self, key: str, _size: QSize, wanted: QSize) -> QImage:
        name, _, colour = key.partition("/")
        if name not in icons.paths():
            return QImage()
        return icons.draw(icons.outline(name, f"#{colour}"), wanted.width())


class AppIconProvider(QQuickImageProvider):
    """Serves image://app/NUMBER."""

    def __init__(self, host: Host) -> None:
        super().__init__(QQuickImageProvider.ImageType.Image)
        self._host = host

    def requestImage(self, key: str, _size: QSize, wanted: QSize) -> QImage:
        return self._host.app_icons.draw(int(key), wanted)


class Scene:
    """The engine and its one window."""

    def __init__(self, link: QObject, host: Host, appearance: QObject) -> None:
        self.engine = QQmlApplicationEngine()
        self.engine.addImportPath(str(bundled("qml")))
        self.engine.addImageProvider("icon", IconProvider())
        self.engine.addImageProvider("app", AppIconProvider(host))
        self.engine.setInitialProperties({"link": link, "host": host, "appearance": appearance})
        self.engine.load(QUrl.fromLocalFile(str(bundled("qml/Main.qml"))))
        window = next(iter(self.engine.rootObjects()), None)
        if not isinstance(window, QQuickWindow):
            raise OmaDigestError("The panel's window could not be loaded. Reinstall OmaDigest.")
        self.window = window

    def close(self) -> None:
        """QML goes first, so that no binding outlives what it reads."""
        delete(self.engine)
