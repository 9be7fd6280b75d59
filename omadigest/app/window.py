"""Starts the panel in this process."""

import os
import sys

from omadigest.api.errors import OmaDigestError


def has_display() -> bool:
    return any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))


def show_panel(*, show: bool = True, toggle: bool = False, target: str | None = None) -> None:
    if not has_display():
        raise OmaDigestError("The panel needs a display, and there is none. Try `omadigest digest`.")
    from omadigest.panel.main import run

    sys.exit(run(show=show, toggle=toggle, target=target))
