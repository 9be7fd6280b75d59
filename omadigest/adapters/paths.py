"""Where things are: the user's folders, and the files that ship with the package."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent

DATA = _PACKAGE / "data"


def bundled(name: str) -> Path:
    """A path under qml, packaging or fixtures: inside the package in a wheel, beside it in a checkout."""
    inside = _PACKAGE / "bundled"
    return (inside if inside.is_dir() else _PACKAGE.parent) / name


def config_folder() -> Path:
    import platformdirs  # Not at the top: the panel wants only `bundled`, and this is 1 MB.

    return platformdirs.user_config_path("omadigest")


def state_folder() -> Path:
    import platformdirs

    return platformdirs.user_state_path("omadigest")


def daemon_log() -> Path:
    return state_folder() / "daemon.log"
