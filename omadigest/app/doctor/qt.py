"""Whether the panel can start. Qt is not loaded to find out, because it aborts when it lacks a library."""

import os
import re
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

from omadigest.app.doctor.check import Check
from omadigest.app.window import has_display

_ALWAYS = ("lib/libQt6Quick.so.6", "lib/libQt6Widgets.so.6", "plugins/imageformats/libqsvg.so")
_BY_DISPLAY = {
    "DISPLAY": "plugins/platforms/libqxcb.so",
    "WAYLAND_DISPLAY": "plugins/platforms/libqwayland*.so",
}


def libraries() -> Check:
    if not has_display():
        return Check(
            "panel", "warning", "There is no display, so no panel or tray.", "The commands still work."
        )
    package = find_spec("PySide6")
    if package is None or package.origin is None:
        return Check("panel", "problem", "PySide6 is not installed.", "Install OmaDigest again.")
    # A system's own PySide6 has no Qt inside, and its package manager sees to the libraries.
    qt = Path(package.origin).with_name("Qt")
    patterns = [*_ALWAYS, *(plugin for variable, plugin in _BY_DISPLAY.items() if os.environ.get(variable))]
    if missing := _unresolved([path for pattern in patterns for path in qt.glob(pattern)]):
        remedy = "Install the packages that hold them. For Debian, scripts/packages/run.txt has the list."
        return Check("panel", "problem", f"Qt lacks these libraries: {', '.join(missing)}.", remedy)
    return Check("panel", "ok", "There is a display, and Qt has its libraries.")


def _unresolved(files: list[Path]) -> list[str]:
    if not (files and shutil.which("ldd")):
        return []
    listing = subprocess.run(["ldd", *files], capture_output=True, errors="replace").stdout
    return sorted(set(re.findall(r"(\S+) => not found", listing)))
