"""`omadigest install` and `omadigest uninstall`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from omadigest.adapters import paths
from omadigest.api.base import shape
from omadigest.cli.output import emit, json_option, plain

if TYPE_CHECKING:
    from omadigest.adapters.setup.installer import InstallReport


@shape
class _InstalledFile:
    path: str
    result: str


@shape
class _Installed:
    files: list[_InstalledFile]
    notes: list[str]


def _view(report: "InstallReport", last_note: str) -> _Installed:
    files = [_InstalledFile(path=str(path), result=result) for path, result in report.files.items()]
    return _Installed(files=files, notes=[*report.notes, last_note])


def _text(view: _Installed) -> Iterator[str]:
    for file in view.files:
        why = " (you wrote or changed it)" if file.result == "kept" else ""
        yield plain(f"{file.result:9}  {file.path}{why}")
    if not view.files:
        yield "Nothing was installed."
    yield ""
    yield from map(plain, view.notes)


@click.command()
@json_option
def install(as_json: bool) -> None:
    """Start OmaDigest at login, and add it to the application menu.

    Writes an autostart entry, a systemd user unit, a desktop entry, icons, the man page and shell
    completions, for you alone. Run it again after an upgrade or a move. It starts nothing now.
    """
    from omadigest.adapters.setup import installer

    note = (
        "OmaDigest starts at your next login, or now with `omadigest`. "
        "Bare sway and Hyprland read no autostart entries: have their config run `omadigest`."
    )
    emit(_view(installer.install(), note), as_json, _text)


@click.command()
@json_option
def uninstall(as_json: bool) -> None:
    """Remove what `install` added, and the change to dunst's or mako's config.

    Your settings and history stay, and so does any file that you have changed.
    """
    from omadigest.adapters.setup import installer

    note = f"Your settings and history were not touched: {paths.config_folder()} and {paths.state_folder()}"
    emit(_view(installer.uninstall(), note), as_json, _text)
