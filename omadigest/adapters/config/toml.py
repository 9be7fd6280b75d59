"""TOML text: parsing it with faults named by line, and editing it with comments kept."""

import re
import tomllib
from bisect import bisect_left
from collections.abc import Callable, Mapping, MutableMapping
from typing import Any, TypeVar

from omadigest.api.errors import BadInputError
from omadigest.core.documents import DocumentError, KeyPath

_T = TypeVar("_T")
_LONGEST_VALUE_LINES = 40
_SLIPS = (
    (r"[“”‘’]", "use straight quotes"),
    (r"\u00a0", "it has a no-break space"),
    (r"\r", "it has old Mac line endings"),
    (r"^\s*[\w.-]+\s*:", 'write key = "value"'),
    (r"=\s*\[?\s*(?:True|False|TRUE|FALSE)\b", "write true or false in lower case"),
    (r"=\s*\[?\s*(?!true|false)[^\W\d]", "text needs quotes"),
    (r"=\s*\[?\s*#\w", "a channel's name needs quotes"),
    (r"=\s*[\d-]{10}[ T]\d\d:\d\d(?!:)", "a time needs its seconds, as in 2030-01-06T18:00:00"),
    (r"=\s*\{[^}]*$", "a table in braces must stay on one line"),
    (r"^\s*\w+ +\w[\w ]*=", "a name with a space needs quotes"),
)


class BrokenTextError(BadInputError):
    def __init__(self, line: int | None, cause: str) -> None:
        super().__init__(cause)
        self.line = line

    def describe(self, name: str) -> str:
        place = f"{name}, line {self.line}" if self.line else name
        return f"{place}: {self}" + ("" if str(self).endswith((".", "?")) else ".")


def parse(text: str, build: Callable[[Mapping[str, Any]], _T]) -> _T:
    try:
        return build(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(text, error) from None
    except RecursionError:
        raise BrokenTextError(None, "it is nested too deeply") from None
    except DocumentError as error:
        raise BrokenTextError(line_of(text, error.path), str(error)) from None
    except BadInputError as error:
        # An apps file's faults begin with the dotted key.
        path = tuple(re.split("[ :]", str(error))[0].split("."))
        raise BrokenTextError(line_of(text, path), str(error)) from None


def edited(text: str, change: Callable[[Any], None]) -> str:
    import tomlkit

    document = tomlkit.parse(text)
    change(document)
    return tomlkit.dumps(document)


def update_table(table: MutableMapping[str, Any], wanted: Mapping[str, Any]) -> None:
    """Makes the table equal to `wanted`, leaving alone the lines that already are, with their comments."""
    for key in [key for key in table if key not in wanted]:
        del table[key]
    for key, value in wanted.items():
        old = table.get(key)
        if isinstance(value, Mapping) and isinstance(old, MutableMapping):
            update_table(old, value)
        elif _are_tables(value) and _are_tables(old) and len(table[key]) == len(value):
            for old_table, new_table in zip(table[key], value, strict=True):
                update_table(old_table, new_table)
        elif old != value:
            table[key] = value


def _are_tables(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, Mapping) for each in value)


def _syntax_error(text: str, error: tomllib.TOMLDecodeError) -> BrokenTextError:
    cause, _, place = str(error).rpartition(" (at ")
    lines = text.rstrip().split("\n")
    number = re.match(r"line (\d+)", place)
    line = min(int(number[1]), len(lines)) if number else len(lines)
    if cause.startswith("Cannot overwrite"):
        return BrokenTextError(line, "this key is set twice")
    if cause == "Illegal character '\\n'":
        cause = "a closing quote is missing"
    slip = next((hint for pattern, hint in _SLIPS if re.search(pattern, lines[line - 1])), None)
    return BrokenTextError(line, f"not valid TOML ({slip or cause[:1].lower() + cause[1:]})")


def line_of(text: str, path: KeyPath) -> int | None:
    """Where the key is set, or else its table. tomllib keeps no positions, so this parses ever more lines."""
    lines = text.split("\n")
    depth = _depth(tomllib.loads(text), path)

    def is_set_by(count: int) -> bool:
        for end in range(count, count + _LONGEST_VALUE_LINES):
            try:
                return _depth(tomllib.loads("\n".join(lines[:end])), path) == depth
            except tomllib.TOMLDecodeError:
                continue
        return True

    return bisect_left(range(len(lines)), True, key=is_set_by) if depth else None


def _depth(value: Any, path: KeyPath) -> int:
    for depth, key in enumerate(path):
        if not isinstance(value, dict | list):
            return depth
        try:
            value = value[key]  # type: ignore[index]
        except (LookupError, TypeError):
            return depth
    return len(path)
