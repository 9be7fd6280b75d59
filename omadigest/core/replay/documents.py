"""The JSON in a fixture file, with the line on which each object starts."""

import json
import re
from typing import Any

from bs4.dammit import UnicodeDammit

from omadigest.api.errors import BadInputError
from omadigest.core import limits

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|[\[\]{}]')
_SPACE = re.compile(r"\s*")


def read_documents(data: bytes) -> list[tuple[str, Any]]:
    """Pairs of place and value, from JSON Lines, one array or one object."""
    if len(data) > limits.FIXTURE_BYTES:
        raise BadInputError(f"it is larger than the limit of {limits.FIXTURE_BYTES // limits.MIB} MiB")
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    _check_nesting(text)

    documents: list[tuple[str, Any]] = []
    decoder, line, position = json.JSONDecoder(), 1, 0
    while (start := _skip_space(text, position)) < len(text):
        _check_count(len(documents) + 1)
        line += text.count("\n", position, start)
        try:
            value, position = decoder.raw_decode(text, start)
        except ValueError as error:
            raise BadInputError(_complaint(error, text, start, line)) from None
        documents.append((f"line {line}", value))
        line += text.count("\n", start, position)
    if len(documents) == 1 and isinstance(documents[0][1], list):
        _check_count(len(documents[0][1]))
        return [(f"item {number}", value) for number, value in enumerate(documents[0][1], 1)]
    return documents


def _check_count(count: int) -> None:
    """As they are read, since a file of empty objects takes a hundred times its size."""
    if count > limits.FIXTURE_ITEMS:
        raise BadInputError(f"it has more notifications than the limit of {limits.FIXTURE_ITEMS:,}")


def _skip_space(text: str, position: int) -> int:
    match = _SPACE.match(text, position)
    return match.end() if match else position


def _complaint(error: ValueError, text: str, start: int, line: int) -> str:
    if not isinstance(error, json.JSONDecodeError):
        return f"line {line} has a number that is too long"
    # An unfinished line of JSON Lines is only noticed on the next one.
    is_one_line = text.startswith('{"', start) and text.startswith("\n{", text.find("\n", start))
    last_line = text.rstrip().count("\n") + 1
    return f"line {line if is_one_line else min(error.lineno, last_line)} is not valid JSON ({error.msg})"


def _check_nesting(text: str) -> None:
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += {"[": 1, "{": 1, "]": -1, "}": -1}.get(token[0], 0)
        if depth > limits.FIXTURE_NESTING:
            line = text.count("\n", 0, token.start()) + 1
            raise BadInputError(f"line {line} is nested deeper than the limit of {limits.FIXTURE_NESTING}")
