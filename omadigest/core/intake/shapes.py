"""The small pattern language of layouts: literal text with `{fields}`.

A field ends where the text after it first occurs, or last occurs if written `{field+}`. No choice is
ever revisited, so matching takes linear time whatever a user writes.
"""

import re
from functools import lru_cache

from omadigest.api.errors import BadInputError
from omadigest.core import limits

_FIELD = re.compile(r"\{([^{}]*)\}")
_TIME = re.compile(r"\d\d?:\d\d(?:\s?[ap]m)?", re.IGNORECASE)
_NAMES = frozenset({"author", "place", "channel", "workspace", "thread"})
_MULTILINE = frozenset({"message", "rest"})
FIELDS = _NAMES | _MULTILINE | {"heading", "count", "time", "skip"}


def check(shape: str) -> None:
    """Refuse a shape that cannot be matched."""
    pieces = _FIELD.split(shape)
    for field in pieces[1::2]:
        if field.removesuffix("+") not in FIELDS:
            raise BadInputError(f"{{{field}}} is not a field; use one of {', '.join(sorted(FIELDS))}")
    if "" in pieces[2:-1:2]:
        raise BadInputError(f'"{shape}" needs some text between its fields')
    if any(brace in literal for literal in pieces[::2] for brace in "{}"):
        raise BadInputError(f'"{shape}" has a brace that belongs to no field')


def match(shape: str, text: str) -> dict[str, str] | None:
    """The fields, if the whole text has this shape."""
    opening, steps = _steps(shape)
    if not text.startswith(opening):
        return None
    if not steps:
        return {} if text == opening else None
    fields = {}
    start = len(opening)
    for field, find_last, closing, is_final in steps:
        if is_final:
            end = len(text) - len(closing) if text.endswith(closing) else -1
        else:
            line_end = -1 if field in _MULTILINE else text.find("\n", start)
            stop = len(text) if line_end < 0 else line_end + len(closing)
            end = text.rfind(closing, start, stop) if find_last else text.find(closing, start, stop)
        if end < start or not _fits(field, value := text[start:end]):
            return None
        fields[field] = value.strip()
        start = end + len(closing)
    return fields


@lru_cache(maxsize=1024)
def _steps(shape: str) -> tuple[str, tuple[tuple[str, bool, str, bool], ...]]:
    opening, *pieces = _FIELD.split(shape)
    pairs = list(zip(pieces[::2], pieces[1::2], strict=True))
    return opening, tuple(
        (field.removesuffix("+"), field.endswith("+"), closing, number == len(pairs))
        for number, (field, closing) in enumerate(pairs, 1)
    )


def _fits(field: str, value: str) -> bool:
    if field in _MULTILINE:
        return True
    if field == "count":
        return value.isdecimal()
    if field == "time":
        return _TIME.fullmatch(value) is not None
    if field in _NAMES:
        return _is_name(value) and (field != "channel" or value.startswith("#"))
    return "\n" not in value


def _is_name(value: str) -> bool:
    if not 0 < len(value) <= limits.NAME_LENGTH or "\n" in value or "://" in value:
        return False
    # Unpaired brackets mean that the split fell inside a name such as "Kim (she/her)".
    return value.count("(") == value.count(")") and value.find("(") <= value.find(")")
