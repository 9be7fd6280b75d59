"""Rewrites a language's words for times into the neutral forms that `times/` reads."""

import re
from collections.abc import Mapping
from functools import cached_property

from omadigest.core.text.phrases import expand

_MARKS = (
    "IN|LEFT|BACK|AGO|MINUTES|HOURS|DAYS|WEEKS|AND|AT|UNTIL|TO|OCLOCK|HALF|HALFTO|AM|PM|NIGHT|STARTED|"
    "BY|BEFORE|FOR|DUE|BYEND|THE|NEXT|WEEK|WEEKEND|MONTHEND|ASKING|TASK|ASIDE|FORMERLY|"
    "CLOSING|TODAY|TOMORROW|ELSEWHEN|OF|MONTH|DAY|WEEKDAY[1-7]|MONTH(?:1[0-2]|[1-9])|NOTHING"
)
_PART = rf"(?:{_MARKS}|\d+(?::\d\d)?)"
_FORM = re.compile(rf"{_PART}(?: {_PART})*")


class TimeWords:
    def __init__(self, *tables: Mapping[str, str]) -> None:
        """A later table's phrase wins. Raises ValueError for a form or a list that cannot be read."""
        listings = [pair for table in tables for pair in table.items()]
        for form, _ in listings:
            if not _FORM.fullmatch(form):
                raise ValueError(f"{form!r} is not a form of time")
        self._forms = {phrase: form for form, listing in listings for phrase in expand(listing)}

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        """Compiled on first use, since most people never get a meeting in most languages."""
        phrases = sorted(self._forms, key=len, reverse=True)
        spaced = "|".join(re.escape(phrase) for phrase in phrases if phrase.isascii()) or "(?!)"
        unspaced = "|".join(re.escape(phrase) for phrase in phrases if not phrase.isascii()) or "(?!)"
        return re.compile(rf"(?<![a-z])(?:{spaced})(?![a-z'])|{unspaced}")

    def rewrite(self, folded: str) -> str:
        return self._pattern.sub(lambda found: f" {self._forms[found[0]]} ", folded)
