"""Which file of packaging/ goes where in the user's home."""

import shlex
import sys
from pathlib import Path

import platformdirs

from omadigest.adapters import paths
from omadigest.adapters.bus.names import APP_ID, UNIT
from omadigest.adapters.child import python_module
from omadigest.adapters.setup.command_lines import for_desktop_entry, for_unit
from omadigest.adapters.setup.stamped import StampedFile

_SYSTEM_COMMAND = "/usr/bin/omadigest"
_COPIES = {
    f"icons/{APP_ID}.svg": f"icons/hicolor/scalable/apps/{APP_ID}.svg",
    f"icons/{APP_ID}-symbolic.svg": f"icons/hicolor/symbolic/apps/{APP_ID}-symbolic.svg",
    "omadigest.1": "man/man1/omadigest.1",
    "completions/omadigest.bash": "bash-completion/completions/omadigest",
    "completions/omadigest.fish": "fish/vendor_completions.d/omadigest.fish",
    "completions/omadigest.zsh": "zsh/site-functions/_omadigest",
}


def is_system_package() -> bool:
    """Such a package brings every file but the autostart entry."""
    return Path(sys.prefix, "lib/systemd/user", UNIT).exists()


def autostart() -> StampedFile:
    return _entry("autostart.desktop", platformdirs.user_config_path() / "autostart")


def unit() -> StampedFile:
    text = _source(UNIT).replace(_SYSTEM_COMMAND, for_unit(python_module("omadigest")))
    return StampedFile(path=platformdirs.user_config_path() / "systemd/user" / UNIT, text=text)


def unit_link() -> Path:
    """What `systemctl enable` makes."""
    return unit().path.with_name("graphical-session.target.wants") / UNIT


def launcher() -> StampedFile:
    text = f'#!/bin/sh\nexec {shlex.join(python_module("omadigest"))} "$@"\n'
    return StampedFile(path=Path.home() / ".local/bin/omadigest", text=text, mode=0o755)


def shared_files() -> list[StampedFile]:
    data = platformdirs.user_data_path()
    copies = (StampedFile(path=data / place, text=_source(name)) for name, place in _COPIES.items())
    return [_entry(f"{APP_ID}.desktop", data / "applications"), *copies]


def all_files() -> list[StampedFile]:
    return [autostart(), unit(), launcher(), *shared_files()]


def _entry(name: str, folder: Path) -> StampedFile:
    text = _source(name).replace(_SYSTEM_COMMAND, for_desktop_entry(python_module("omadigest")))
    return StampedFile(path=folder / f"{APP_ID}.desktop", text=text)


def _source(name: str) -> str:
    return paths.bundled(f"packaging/{name}").read_text(encoding="utf-8")
