"""A private home and bus for one measurement, so that nothing of the user's is touched."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from tests.support.bus import Bus, private_bus
from tests.support.daemon import write_config


@contextmanager
def private_session(**variables: str) -> Iterator[tuple[Bus, Path]]:
    """Yields the bus and the home. This process and its children use them until the block ends."""
    with tempfile.TemporaryDirectory(prefix="omadigest-") as name, private_bus(Path(name, "run")) as bus:
        private = {f"XDG_{kind}_HOME": f"{name}/{kind}" for kind in ("CONFIG", "STATE", "DATA", "CACHE")}
        private |= {f"DBUS_{kind}_BUS_ADDRESS": bus.address for kind in ("SESSION", "SYSTEM")}
        private |= {"HOME": name, "XDG_RUNTIME_DIR": f"{name}/run"}
        # An installed package has its bytecode, so it is kept here even where that is switched off.
        private |= {"PYTHONDONTWRITEBYTECODE": ""}
        with patch.dict(os.environ, private):
            for variable in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_CURRENT_DESKTOP", "XDG_SESSION_ID"):
                os.environ.pop(variable, None)
            os.environ.update(variables)
            write_config("settings.toml", 'names = ["sam"]\nschedule = []\n')
            yield bus, Path(name)
