"""The words and marks of data/live.toml, each compiled when it is first looked for."""

import re
from collections.abc import Mapping, Sequence

# Scripts that set their words apart. In the others, a word may begin anywhere.
_LETTER = "[a-zß-öø-ɏа-ї]"
_EDGE = f"(?:(?<!{_LETTER})|(?!{_LETTER}))"
_NAME = r"(?:[^\s,:;!?]{1,60}(?:,? [^\s,:;!?]{1,60}){0,4}|\+?[\d ()-]{3,24})"


class Signs:
    """A sign is named by its table and key, as in "calls.over". Text must be in lower case."""

    def __init__(self, document: Mapping[str, Mapping[str, Sequence[str]]]) -> None:
        self._document = document
        self._patterns: dict[tuple[str, str], re.Pattern[str]] = {}

    def within(self, sign: str, text: str) -> bool:
        return self._pattern(sign, f"{_EDGE}(?:%s){_EDGE}").search(text) is not None

    def opens(self, sign: str, text: str) -> bool:
        return self._pattern(sign, f"{_EDGE}(?:%s){_EDGE}").match(text) is not None

    def is_line(self, sign: str, text: str) -> bool:
        """Whether it is a whole line of the text, but for symbols around it."""
        return self._pattern(sign, r"^[^\w\n]{0,4}(?:%s)[^\w\n]{0,6}$").search(text) is not None

    def without(self, sign: str, text: str) -> str:
        return self._pattern(sign, f"{_EDGE}(?:%s){_EDGE}").sub(" ", text)

    def _pattern(self, sign: str, frame: str) -> re.Pattern[str]:
        if (sign, frame) not in self._patterns:
            table, key = sign.split(".")
            choices = "|".join(self._document[table][key]).replace("NAME", _NAME)
            self._patterns[sign, frame] = re.compile(frame % choices, re.MULTILINE)
        return self._patterns[sign, frame]
