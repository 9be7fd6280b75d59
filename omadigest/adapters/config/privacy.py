"""The shape of privacy.toml: under [apps], one `app = "mode"` a line."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, MutableMapping
from difflib import get_close_matches
from typing import Any

from omadigest.core.documents import DocumentError, KeyPath, did_you_mean
from omadigest.core.intake.names import is_name
from omadigest.core.intake.privacy import strictest
from omadigest.core.records.vocabulary import Privacy

_NEARLY = 0.8
_MODES = '"ignore", "count", "local" or "share"'


def parse_privacy(document: Mapping[str, Any], app_ids: Callable[[str], list[str]]) -> dict[str, Privacy]:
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
        if not is_name(name):
            raise DocumentError(("apps", *path), f'"{name}" is not the name of an app')
        for app in app_ids(name):
            modes[app] = strictest((mode, modes.get(app, mode)))
    return modes


def misspelt_apps(named: Collection[str], known: Collection[str]) -> Iterator[str]:
    """Any name may be an app's, but one that is nearly a known app's leaves that app as it was."""
    for app in named:
        words = [word for word in app.split("-") if word not in ("and", "or", "+")]
        if app not in known and len(words) > 1 and all(word in known for word in words):
            yield f'names "{" ".join(words)}" as one app, which is not known. Give each app its own line.'
            continue
        # A slip seldom hits the first letter, and Steam is not Teams.
        alike = [name for name in known if name[:1] == app[:1]]
        close = [] if app in known else get_close_matches(app, alike, n=1, cutoff=_NEARLY)
        if close and close[0] not in named:
            yield (
                f'names "{app}", which is not a known app; did you mean "{close[0]}"? '
                f"If it is right, add [apps.{app}] to apps.toml."
            )


def may_hold_privacy(apps_text: str | None) -> bool:
    """Whether an apps.toml that cannot be read could be making an app private."""
    return (
        apps_text is None or re.search("priva|ignor|count|messenger|security", apps_text.lower()) is not None
    )


def put_mode(
    document: MutableMapping[str, Any], app: str, mode: Privacy, app_ids: Callable[[str], list[str]]
) -> None:
    """Changes every line that means this app, however it is spelt there."""
    apps = document.setdefault("apps", {})
    paths = [path for path, _ in _lines(apps) if app in app_ids(".".join(path))]
    for path in paths or [(app,)]:
        table = apps
        for key in path[:-1]:
            table = table[key]
        others = [other for other in app_ids(".".join(path)) if other != app]
        if others:
            # The line is a list, whose other apps keep their mode.
            listed_mode = _mode(path, app, table.pop(path[-1]))
            for other in others:
                apps[other] = str(strictest((listed_mode, _mode(path, other, apps.get(other, listed_mode)))))
            apps[app] = str(mode)
        else:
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
