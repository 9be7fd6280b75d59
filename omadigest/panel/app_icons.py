"""Apps' own icons. One comes from an installed desktop entry, never from a notification."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSize, QStandardPaths
from PySide6.QtGui import QIcon, QImage

from omadigest.adapters.applications import Applications


class AppIcons:
    def __init__(self) -> None:
        self._applications = Applications()
        self._numbers: dict[tuple[str, ...], int | None] = {}
        self._icons: list[QIcon] = []
        # Outside a full desktop, Qt knows of no theme, and looks in none of these places.
        shared = QStandardPaths.standardLocations(QStandardPaths.StandardLocation.GenericDataLocation)
        QIcon.setThemeSearchPaths([*dict.fromkeys([*QIcon.themeSearchPaths(), *_under(shared, "icons")])])
        QIcon.setFallbackSearchPaths(_under(shared, "pixmaps"))
        QIcon.setFallbackThemeName("hicolor")
        if not QIcon.themeName():
            QIcon.setThemeName("hicolor")

    def number(self, names: Sequence[str]) -> int | None:
        """What `draw` knows the icon by, if an app of one of these names has one."""
        key = tuple(names)
        if key not in self._numbers:
            name = app.icon if (app := self._applications.find(names)) else ""
            is_file = Path(name).is_absolute() and Path(name).is_file()
            icon = QIcon(name) if is_file else QIcon.fromTheme(name)
            self._numbers[key] = None if icon.isNull() else len(self._icons)
            self._icons += [] if icon.isNull() else [icon]
        return self._numbers[key]

    def draw(self, number: int, size: QSize) -> QImage:
        return self._icons[number].pixmap(size, 1).toImage()


def _under(folders: Sequence[str], name: str) -> list[str]:
    return [f"{folder}/{name}" for folder in folders]
