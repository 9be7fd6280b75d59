"""Checks the tables of an apps file, and turns them into values.

This is done by hand because building a validator would cost more than reading every packaged profile.
"""

from collections.abc import Callable, Mapping
from difflib import get_close_matches
from enum import StrEnum
from typing import Any, TypeAlias

from omadigest.api.errors import BadInputError
from omadigest.core import limits
from omadigest.core.intake import shapes
from omadigest.core.intake.layouts import Layout
from omadigest.core.intake.names import host_of
from omadigest.core.intake.profile import Carries
from omadigest.core.records.vocabulary import AppKind, Intent, Privacy
from omadigest.core.text import cleaning

_Read: TypeAlias = Callable[[object, str], Any]


def read_document(document: Mapping[str, object]) -> dict[str, Any]:
    """The same nested tables, with checked values. Raises BadInputError, naming the key."""
    return _fields(document, "", {"apps": _apps, "kinds": _kinds, "bots": _texts})


def _table(value: object, where: str) -> Mapping[str, object]:
    if not isinstance(value, Mapping):
        raise BadInputError(f"{where} must be a table of keys and values")
    return value


def _fields(value: object, where: str, readers: Mapping[str, _Read]) -> dict[str, Any]:
    fields = {}
    for key, entry in _table(value, where).items():
        path = f"{where}.{key}" if where else key
        if key not in readers:
            close = get_close_matches(key, readers, n=1)
            remedy = f'did you mean "{close[0]}"?' if close else f"the keys here are {', '.join(readers)}"
            raise BadInputError(f"{path} is not a known key; {remedy}")
        fields[key] = readers[key](entry, path)
    return fields


def _label(value: object, where: str) -> str:
    if not isinstance(value, str) or not (label := cleaning.name(value)):
        raise BadInputError(f"{where} must be a name in quotes")
    return label


def _phrase(value: object, where: str) -> str:
    if not isinstance(value, str):
        raise BadInputError(f"{where} must be text in quotes")
    return cleaning.plain(value, limits.TITLE_LENGTH)


def _flag(value: object, where: str) -> bool:
    if not isinstance(value, bool):
        raise BadInputError(f"{where} must be true or false")
    return value


def _length(value: object, where: str) -> int:
    if type(value) is not int or value < 0:
        raise BadInputError(f"{where} must be a number of characters")
    return value


def _choice(choices: type[StrEnum]) -> _Read:
    def read(value: object, where: str) -> StrEnum:
        try:
            return choices(str(value).strip().lower())
        except ValueError:
            raise BadInputError(f"{where} must be one of {', '.join(choices)}") from None

    return read


def _texts(value: object, where: str) -> tuple[str, ...]:
    values = [value] if isinstance(value, str) else value
    if not isinstance(values, list) or not all(isinstance(entry, str) for entry in values):
        raise BadInputError(f"{where} must be text in quotes, or a list of such")
    return tuple(values)


def _sites(value: object, where: str) -> tuple[str, ...]:
    hosts = tuple(map(host_of, _texts(value, where)))
    if "" in hosts:
        raise BadInputError(f'{where} must list hosts, such as "chat.example.com"')
    return hosts


def _host(value: object, where: str) -> str:
    if not isinstance(value, str) or not (host := host_of(value)):
        raise BadInputError(f'{where} must be a host, such as "chat.example.com"')
    return host


def _shapes(value: object, where: str) -> tuple[str, ...]:
    found = _texts(value, where)
    if not 0 < len(found) <= limits.APP_LAYOUTS:
        raise BadInputError(f"{where} must have from 1 to {limits.APP_LAYOUTS} patterns")
    for shape in found:
        try:
            shapes.check(shape)
        except BadInputError as error:
            raise BadInputError(f"{where}: {error}") from None
    return found


def _layouts(value: object, where: str) -> tuple[Layout, ...]:
    if not isinstance(value, list) or len(value) > limits.APP_LAYOUTS:
        raise BadInputError(f"{where} must be at most {limits.APP_LAYOUTS} tables, each headed [[{where}]]")
    return tuple(Layout(**_fields(entry, where, _LAYOUT)) for entry in value)


def _apps(value: object, where: str) -> dict[str, dict[str, Any]]:
    return {
        _label(app, f"each name under {where}"): _fields(entry, f"{where}.{app}", _APP)
        for app, entry in _table(value, where).items()
    }


def _kinds(value: object, where: str) -> dict[str, Any]:
    def layouts(entry: object, path: str) -> Any:
        return _fields(entry, path, {"layouts": _layouts}).get("layouts", ())

    return _fields(value, where, dict.fromkeys(AppKind, layouts))


_LAYOUT: Mapping[str, _Read] = {
    "title": _shapes,
    "body": _shapes,
    "when": _shapes,
    "first_line": _shapes,
    "bold": _flag,
    "kind": _choice(AppKind),
    "intent": _choice(Intent),
    "noise": _flag,
    "cut_at": _length,
    "identifies": _flag,
}
_APP: Mapping[str, _Read] = {
    "label": _label,
    "kind": _choice(AppKind),
    "privacy": _choice(Privacy),
    "aliases": _texts,
    "desktop_entries": _texts,
    "sites": _sites,
    "web": _host,
    "keywords": _texts,
    "includes": _phrase,
    "carries": _choice(Carries),
    "intent": _choice(Intent),
    "withdraws_when_read": _flag,
    "layouts": _layouts,
}
