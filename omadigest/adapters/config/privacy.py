"""The shape of privacy.toml: under [apps], one `app = "mode"` a line."""

from collections.abc import Callable, Iterator, Mapping, MutableMapping
from typing import Any

from omadigest.core.documents import DocumentError, KeyPath, did_you_mean
from omadigest.core.intake.privacy import strictest
from omadigest.core.records.vocabulary import Privacy

_MODES = '"ignore", "count", "local" or "share"'


def parse_privacy(document: Mapping[str, Any], app_id: Callable[[str], str]) -> dict[str, Privacy]:
    """Modes by app id. Where two names mean one app, the stricter mode holds."""
    for key, value in document.items():
        if key != "apps" or not isinstance(value, Mapping):
            raise DocumentError(
                (key,), f'unknown key "{key}"; every mode belongs under a line that says [apps]'
            )
    modes: dict[str, Privacy] = {}
    for path, value in _lines(document.get("apps", {})):
        name = ".".join(path)
        mode = _mode(("apps", *path), name, value)
        app = app_id(name)
        modes[app] = strictest((mode, modes.get(app, mode)))
    return modes


def put_mode(
    document: MutableMapping[str, Any], app: str, mode: Privacy, app_id: Callable[[str], str]
) -> None:
    """Changes every line that means this app, however it is spelt there."""
    apps = document.setdefault("apps", {})
    paths = [path for path, _ in _lines(apps) if app_id(".".join(path)) == app]
    for path in paths or [(app,)]:
        table = apps
        for key in path[:-1]:
            table = table[key]
        table[path[-1]] = str(mode)


def _lines(table: Mapping[str, Any], above: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    """To TOML, a host without quotes is a table in a table."""
    for key, value in table.items():
        if isinstance(value, Mapping) and value:
            yield from _lines(value, (*above, key))
        else:
            yield (*above, key), value


def _mode(path: KeyPath, name: str, value: object) -> Privacy:
    if len(path) > 2 and str(path[-1]).lower() in ("mode", "privacy"):
        raise DocumentError(path, f'write {path[-2]} = "{value}" directly under [apps]')
    if not isinstance(value, str):
        raise DocumentError(path, f"the mode of {name} must be {_MODES}")
    try:
        return Privacy(value.strip().lower())
    except ValueError:
        hint = did_you_mean(value, Privacy) or f"; use {_MODES}"
        raise DocumentError(path, f'"{value}" is not a privacy mode{hint}') from None
