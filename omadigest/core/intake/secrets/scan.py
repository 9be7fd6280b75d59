"""The text as the finders see it."""

import re
import unicodedata
from typing import TypeAlias

Span: TypeAlias = tuple[int, int]


def _plain_forms() -> dict[int, str]:
    accented = (chr(point) for point in range(0xC0, 0x180))
    forms = {ord(letter): unicodedata.normalize("NFD", letter)[0] for letter in accented}
    forms |= {point: chr(point - 0xFEE0) for point in range(0xFF01, 0xFF5F)}
    forms |= dict.fromkeys(map(ord, "‐‑‒–−"), "-")
    forms |= dict.fromkeys(map(ord, "“”„«»「」『』"), '"')
    return forms | dict.fromkeys(map(ord, "‘’"), "'") | {0x3000: " "}


_PLAIN_FORMS = _plain_forms()


class Scan:
    """Two copies of a text, in which every character keeps its position."""

    __slots__ = ("lower", "plain")

    def __init__(self, text: str) -> None:
        self.plain = text if text.isascii() else text.translate(_PLAIN_FORMS)
        """Without accents, full-width forms and typographic punctuation."""
        self.lower = self.plain.lower()

    def before(self, pattern: re.Pattern[str], position: int, reach: int = 48) -> bool:
        """Whether a pattern that ends in `\\Z` occurs just before the position."""
        return pattern.search(self.lower, max(0, position - reach), position) is not None


def words(latin: str, cjk: str = "") -> str:
    """A pattern for any of these. Latin ones must be whole words, though CJK text may touch them."""
    whole = rf"(?<![a-z])(?:{latin})(?![a-z])"
    return f"(?:{whole}|{cjk})" if cjk else whole


# What stands between a name and its value: "is", ":", "lautet".
IS = r"(?:[:=]|->|→|" + words("is|are|was|be|reads|ist|lautet|est|sera|es|e|eh", "は|が|是|为|為") + ")"
