"""Draws the icons of qml/icons.svg, in any colour and at any size."""

from functools import cache
from xml.etree import ElementTree

from PySide6.QtGui import QImage

from omadigest.adapters.paths import bundled


@cache
def paths() -> dict[str, str]:
    sheet = ElementTree.parse(bundled("qml/icons.svg"))
    return {path.attrib["id"]: path.attrib["d"] for path in sheet.getroot()}


def outline(name: str, colour: str, stroke: float = 1.5) -> str:
    """An icon as an SVG element."""
    return (
        f'<path d="{paths()[name]}" fill="none" stroke="{colour}" stroke-width="{stroke}"'
        ' stroke-linecap="round" stroke-linejoin="round"/>'
    )


def draw(elements: str, size: int) -> QImage:
    """SVG elements on the icons' grid, as a square of that many pixels."""
    svg = f'<svg width="{size}" height="{size}" viewBox="0 0 20 20">{elements}</svg>'
    return QImage.fromData(svg.encode(), "svg")  # type: ignore[arg-type]  # The stub wants bytes, which fail.
