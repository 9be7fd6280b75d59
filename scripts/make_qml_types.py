"""Writes qml/Kit/Api.qml from the replies in omadigest/api. Run it after changing one."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

from omadigest.api.methods import METHODS

FILE = Path(__file__).resolve().parent.parent / "qml/Kit/Api.qml"

_HEAD = """// Made by scripts/make_qml_types.py.
import QtQuick

// The daemon's replies as types, so that qmllint checks the names of their fields.
QtObject {"""
_PLAIN = {str: "string", int: "int", float: "real", bool: "bool"}
_TAKEN_BY_QML = {"default"}


def _shapes(kind: Any) -> Iterator[type]:
    """Its bases, and those that it holds, come before it."""
    for part in [field.type for field in fields(kind)] if is_dataclass(kind) else get_args(kind):
        yield from _shapes(part)
    if isinstance(kind, type) and is_dataclass(kind):
        yield from filter(is_dataclass, reversed(kind.__mro__))


def _without_none(kind: Any) -> Any:
    kinds = [each for each in get_args(kind) if each is not NoneType]
    return kinds[0] if isinstance(kind, UnionType) and len(kinds) == 1 else kind


def _qml_type(kind: Any) -> str:
    """Empty for what has no fixed form, which a page reads from `plain`."""
    kind = _without_none(kind)
    if get_origin(kind) is list:
        each = get_args(kind)[0]
        return f"list<{_qml_type(each)}>" if each in _PLAIN or is_dataclass(each) else ""
    return kind.__name__ if isinstance(kind, type) and is_dataclass(kind) else _PLAIN.get(kind, "")


def _component(shape: type) -> Iterator[str]:
    base = next(filter(is_dataclass, shape.__bases__), None)
    yield f"    component {shape.__name__}: {base.__name__ if base else 'Reply'} {{"
    inherited = {field.name for field in fields(base)} if base else set()
    holds = []
    for field in fields(shape):
        if (kind := _qml_type(field.type)) and field.name not in _TAKEN_BY_QML:
            always_there = f": {kind} {{}}" if is_dataclass(field.type) else ""
            if field.name not in inherited:
                yield f"        property {kind} {field.name}{always_there}"
            holds += [f'{field.name}: "{held.__name__}"' for held in list(_shapes(field.type))[-1:]]
    if holds:
        yield f"        nestedTypes: ({{ {', '.join(holds)} }})"
    yield "    }"


def source() -> str:
    shapes = {shape.__name__: shape for call in METHODS.values() for shape in _shapes(call.reply())}
    lines = (line for name in sorted(shapes) for line in _component(shapes[name]))
    return "\n".join([_HEAD, *lines, "}", ""])


if __name__ == "__main__":
    FILE.write_text(source())
