"""Days of the week, as people write them in a file."""

import re
from collections.abc import Iterator
from typing import Annotated

from pydantic import BeforeValidator

from omadigest.core.records.rule import Weekday

_NAMES = ("mondays", "tuesdays", "wednesdays", "thursdays", "fridays", "saturdays", "sundays")
_SPANS = {"weekday": "mon-fri", "workday": "mon-fri", "weekend": "sat-sun", "daily": "mon-sun"}


def _number(word: str) -> int | None:
    return next((at for at, name in enumerate(_NAMES) if len(word) > 2 and name.startswith(word)), None)


def _days(text: str) -> Iterator[str]:
    """What is no day is passed on, so that the error names it."""
    for part in map(str.strip, text.lower().split(",")):
        ends = re.split(r"\s*[-–]\s*| to ", _SPANS.get(part.removesuffix("s"), part), maxsplit=1)
        first, last = _number(ends[0]), _number(ends[-1])
        if first is None or last is None:
            yield part
        else:
            yield from (list(Weekday)[(first + step) % 7] for step in range((last - first) % 7 + 1))


def _spelt_out(value: object) -> object:
    texts = [value] if isinstance(value, str) else value
    if isinstance(texts, list) and all(isinstance(text, str) for text in texts):
        return [day for text in texts for day in _days(text)]
    return value


Days = Annotated[tuple[Weekday, ...], BeforeValidator(_spelt_out)]
