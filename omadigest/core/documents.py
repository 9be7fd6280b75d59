"""Turns parsed TOML or JSON into records, and says in plain words what is wrong with it."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from difflib import get_close_matches
from typing import Any, TypeAlias, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from omadigest.api.errors import BadInputError

KeyPath: TypeAlias = tuple[str | int, ...]
_T = TypeVar("_T")

_ADAPTERS: dict[type, TypeAdapter[Any]] = {}
_EXPECTED = {
    "string": "text in quotes",
    "bool": "true or false",
    "int": "a whole number",
    "float": "a number",
    "tuple": "a list",
    "list": "a list",
    "dict": "a table",
    "model": "a table",
    "dataclass": "a table",
}

# Without brackets, a comma in these parts two names. In a term, a path or a command it is a comma.
_LISTS_OF_NAMES = ("names", "people", "places", "services", "always_people", "not_calls")


class DocumentError(BadInputError):
    """A fault at a known key, so that whoever read the file can name its line."""

    def __init__(self, path: KeyPath, cause: str) -> None:
        super().__init__(cause)
        self.path = path


def did_you_mean(word: str, known: Iterable[str]) -> str:
    close = get_close_matches(word.lower(), list(known), n=1, cutoff=0.7)
    return f'; did you mean "{close[0]}"?' if close else ""


def validated(kind: type[_T], document: Mapping[str, Any]) -> _T:
    """The document as a `kind`. A choice may be in any letter case, and a list of one needs no brackets."""
    if kind not in _ADAPTERS:
        _ADAPTERS[kind] = TypeAdapter(kind)
    adapter = _ADAPTERS[kind]
    mended = deepcopy(dict(document))
    while True:
        try:
            value: _T = adapter.validate_python(mended)
        except ValidationError as error:
            faults = [fault for fault in error.errors() if not _mend(mended, fault)]
            if faults:
                # A misspelt key also leaves its proper key missing, and is the better explanation.
                fault = min(faults, key=lambda fault: fault["type"] == "missing")
                raise DocumentError(fault["loc"], _cause(fault, adapter)) from None
        else:
            return value


def _mend(document: Any, fault: ErrorDetails) -> bool:
    value = fault["input"]
    mended: object
    if fault["type"] == "tuple_type" and isinstance(value, dict):
        mended = [value]
    elif not isinstance(value, str):
        return False
    elif fault["type"] in ("enum", "literal_error") and value != value.strip().lower():
        mended = value.strip().lower()
    elif fault["type"] == "tuple_type":
        mended = list(map(str.strip, value.split(","))) if fault["loc"][-1] in _LISTS_OF_NAMES else [value]
    else:
        return False
    for key in fault["loc"][:-1]:
        document = document[key]
    document[fault["loc"][-1]] = mended
    return True


def _cause(fault: ErrorDetails, adapter: TypeAdapter[Any]) -> str:
    key = next((part for part in reversed(fault["loc"]) if isinstance(part, str)), "")
    kind, context = fault["type"], fault.get("ctx", {})
    if kind in ("extra_forbidden", "unexpected_keyword_argument"):
        known = _keys(adapter)
        if key in known:
            return f'the key "{key}" belongs in another table'
        return f'unknown key "{key}"{did_you_mean(key, known)}'
    if kind in ("missing", "missing_argument"):
        return f'"{key}" is missing'
    if kind in ("enum", "literal_error"):
        return f'{key}: "{fault["input"]}" is not one of {context["expected"]}'.replace("'", '"')
    if kind == "too_long":
        return f'"{key}" takes at most {context["max_length"]}, and has {context["actual_length"] or "more"}'
    if kind == "value_error":
        return f"{key}: {context['error']}" if key else str(context["error"])
    if expected := _EXPECTED.get(kind.partition("_")[0]) if kind.endswith(("_type", "_parsing")) else None:
        return f'"{key}" must be {expected}'
    return f"{key}: {fault['msg'].replace('Input should', 'must')}"


def _keys(adapter: TypeAdapter[Any]) -> set[str]:
    schema = adapter.json_schema()
    return {
        key for table in (schema, *schema.get("$defs", {}).values()) for key in table.get("properties", ())
    }
