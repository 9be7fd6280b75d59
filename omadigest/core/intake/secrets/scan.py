"""The text as the finders see it."""

import re
from bisect import bisect_left
from functools import cached_property
from typing import TypeAlias

from omadigest.core.intake.secrets import folding
from omadigest.core.intake.secrets.wording import Wording

Span: TypeAlias = tuple[int, int]


class Scan:
    """Two copies of a text, in which every character keeps its position, and the words to read them by."""

    def __init__(self, text: str, words: Wording) -> None:
        self.plain = folding.plain(text)
        self.lower = folding.lower(self.plain)
        self.words = words
        self._found: dict[str, list[int]] = {}

    @cached_property
    def may_name_a_secret(self) -> bool:
        return self.words.may_name_a_secret(self.lower)

    def before(self, pattern: re.Pattern[str], position: int, reach: int = 48) -> bool:
        """Whether a pattern that ends in `\\Z` occurs just before the position."""
        return pattern.search(self.lower, max(0, position - reach), position) is not None

    def ends_within(self, pattern: re.Pattern[str], first: int, last: int) -> bool:
        """Whether a match ends at one of these positions. The text is searched once, however often we ask."""
        if pattern.pattern not in self._found:
            self._found[pattern.pattern] = [match.end() for match in pattern.finditer(self.lower)]
        ends = self._found[pattern.pattern]
        index = bisect_left(ends, first)
        return index < len(ends) and ends[index] <= last

    def follows(self, pattern: re.Pattern[str], position: int) -> bool:
        return self.ends_within(pattern, position, position)
