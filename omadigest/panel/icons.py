"""Draws the icons of qml/icons.toml, in any colour and at any size."""

import tomllib
from functools import cache

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from omadigest.adapters.paths import bundled


@cache
def paths() -> dict[str, str]:
    return tomllib.loads(bundled("qml/icons.toml").read_text(encoding="utf-8"))


def blank(size: QSize) -> QImage:
    image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    return image


def paint(painter: QPainter, name: str, colour: str, where: QRectF, stroke: float = 1.5) -> None:
    svg = (
        f'<svg viewBox="0 0 20 20"><path d="{paths()[name]}" fill="none" stroke="{colour}"'
        f' stroke-width="{stroke}" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    QSvgRenderer(svg.encode()).render(painter, where)
