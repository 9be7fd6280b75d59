"""Turns the lists of `secrets.toml` into regular expressions."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator

from omadigest.core.intake.secrets import folding

# Latin, Greek, Cyrillic, Armenian, Hebrew and Arabic. Text in other scripts may touch such a word.
_LETTERS = "a-zα-ωа-ӿա-ևא-תء-يٮ-ۓ"
_UNSPACED_FROM = "\u0900"
_REST_OF_WORD = r"[^\W\d_]{0,14}"
_SYNTAX = re.compile(r"\\.|\[(?:\\.|[^\]])*\]|[()|]")
_LITERAL_START = re.compile(r"\w(?![?*+{])")


def any_shape(lines: str) -> str:
    return f"(?:{'|'.join(lines.strip().splitlines())})"


def any_word(lists: Iterable[str]) -> str:
    whole: list[str] = []
    unspaced: list[str] = []
    for line in "\n".join(lists).splitlines():
        for word in _alternatives(folding.plain(unicodedata.normalize("NFC", line)).replace("ς", "σ")):
            (unspaced if max(word) >= _UNSPACED_FROM else whole).append(word.replace("~", _REST_OF_WORD))
    branches = [f"(?<![{_LETTERS}])(?=[0-9{_LETTERS}]){_by_initial(whole)}(?![{_LETTERS}])"] if whole else []
    if unspaced:
        signs = "".join(sorted({sign for sign in "".join(unspaced) if sign >= _UNSPACED_FROM}))
        branches.append(f"(?=[{signs}]){_by_initial(unspaced)}")
    return f"(?:{'|'.join(branches)})"


def _alternatives(line: str) -> Iterator[str]:
    start = depth = 0
    for sign in _SYNTAX.finditer(f"{line}|" if line else ""):
        depth += (sign[0] == "(") - (sign[0] == ")")
        if sign[0] == "|" and not depth:
            yield line[start : sign.start()]
            start = sign.end()


def _by_initial(words: list[str]) -> str:
    """A search tries alternatives one by one. Grouped, most are ruled out by their first letter."""
    groups: dict[str, list[str]] = defaultdict(list)
    others = []
    for word in sorted(words, key=len, reverse=True):
        if _LITERAL_START.match(word):
            groups[word[0]].append(word[1:])
        else:
            others.append(word)
    grouped = [f"{initial}(?:{'|'.join(rests)})" for initial, rests in groups.items()]
    return f"(?:{'|'.join(grouped + others)})"
