"""Requests and replies as JSON, and back."""

import json
from dataclasses import fields, is_dataclass
from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_origin

from omadigest.api.base import Document

_T = TypeVar("_T")

OWN_SETTINGS = "own_settings"
"""In JSON, the keys of a field of this name stand beside the other fields."""


def to_json(value: object) -> str:
    return json.dumps(value, default=_flat)


def to_data(value: object) -> Document:
    """As a client that knows no types has it."""
    return dict(json.loads(to_json(value)))


def _flat(value: object) -> Document:
    data = dict(vars(value))
    return {**data.pop(OWN_SETTINGS, {}), **data}


def from_data(kind: type[_T], data: Document) -> _T:
    """Fields that a later version has added are left out."""
    types = {field.name: field.type for field in fields(cast(Any, kind))}
    if OWN_SETTINGS in types:
        data = {**data, OWN_SETTINGS: {key: value for key, value in data.items() if key not in types}}
    return kind(**{name: _read(types[name], data[name]) for name in types})


def _read(kind: Any, value: Any) -> Any:
    if not isinstance(value, list | dict):
        return value
    if isinstance(kind, UnionType):
        return _read(get_args(kind)[0], value)
    if get_origin(kind) is list:
        return [_read(get_args(kind)[0], each) for each in value]
    return from_data(cast(type, kind), cast(Document, value)) if is_dataclass(kind) else value
