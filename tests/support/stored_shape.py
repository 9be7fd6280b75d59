"""Every stored table, field, default and choice, one a line. Run this module to write them down anew."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from pathlib import Path
from types import UnionType
from typing import Union, get_args, get_origin, get_type_hints

from pydantic_core import to_json

from omadigest.adapters.store import schema
from omadigest.core.state import State

_ROOT = Path(__file__).parents[2]
FILE = _ROOT / "tests/adapters/store/shape.txt"
REFRESH = ".venv/bin/python -m tests.support.stored_shape"


def current() -> set[str]:
    lines = {f"schema {len(schema.MIGRATIONS)}"}
    for name, table in State().tables.items():
        lines |= {f"table {name}: {_name(table.row_type)}", *_lines(table.row_type)}
    return lines


def written() -> set[str]:
    return set(FILE.read_text().splitlines())


def _lines(kind) -> Iterator[str]:
    if is_dataclass(kind):
        hints = get_type_hints(kind)
        for each in fields(kind):
            yield f"{kind.__name__}.{each.name}: {_name(hints[each.name])}{_default(each)}"
            yield from _lines(hints[each.name])
    elif isinstance(kind, type) and issubclass(kind, Enum):
        yield from (f"{kind.__name__} may be {choice.value!r}" for choice in kind)
    for part in get_args(kind):
        yield from _lines(part)


def _name(kind) -> str:
    """Without modules, which are not stored."""
    origin, parts = get_origin(kind), map(_name, get_args(kind))
    if origin in (Union, UnionType):
        return " | ".join(parts)
    if origin:
        return f"{origin.__name__}[{', '.join(parts)}]"
    return {...: "...", type(None): "None"}.get(kind) or kind.__name__


def _default(field) -> str:
    value = field.default if field.default_factory is MISSING else field.default_factory()
    return "" if value is MISSING else f" = {to_json(value).decode()}"


def _released_schemas() -> Iterator[int]:
    for path in _ROOT.glob("fixtures/stored/*/state/*.db"):
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as database:
            yield schema.version_of(database)


def refresh() -> None:
    before, after = written(), current()
    if before != after and len(schema.MIGRATIONS) <= max(_released_schemas()):
        sys.exit("The last step in omadigest/adapters/store/schema.py is released. Add a new one first.")
    FILE.write_text("".join(f"{line}\n" for line in sorted(after)))
    for line in sorted(before - after):
        print(f"Gone or changed, so the last step may have to convert released rows: {line}")


if __name__ == "__main__":
    refresh()
