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
_COMPOUND_START = re.compile(rf"\[a-z\]\{{0,\d+\}}|{re.escape(_REST_OF_WORD)}")
_CHOICE = re.compile(
    r"(?:\(\?:(?P<starts>(?:[^()\\]|\([^()\\]*\))+)\)|(?P<letter>\w)(?=\?))(?P<optional>\?)?(?![?*+{])"
)
_LITERAL_START = re.compile(r"\w(?![?*+{])")


def any_shape(lines: str) -> str:
    return f"(?:{'|'.join(lines.strip().splitlines())})"


def any_word(lists: Iterable[str]) -> str:
    whole, unspaced = _words(lists)
    branches = [f"(?<![{_LETTERS}])(?=[0-9{_LETTERS}]){_by_initial(whole)}(?![{_LETTERS}])"] if whole else []
    if unspaced:
        branches.append(_any_unspaced(unspaced))
    return f"(?:{'|'.join(branches)})"


def traces(lists: Iterable[str]) -> list[str]:
    """Patterns of which one is found wherever `any_word` is, if a space is put before the text.

    They cannot tell where a word lies, but are several times quicker: most places fail at the first sign.
    """
    whole, unspaced = _words(lists)
    starts = [form for word in whole if not _COMPOUND_START.match(word) for form in _spelt_out(word)]
    endings = [word[start.end() :] for word in whole if (start := _COMPOUND_START.match(word))]
    return [
        f"[^{_LETTERS}](?=[0-9{_LETTERS}]){_by_initial(starts)}(?![{_LETTERS}])",
        f"{_by_initial([form for word in endings for form in _spelt_out(word)])}(?![{_LETTERS}])",
        _any_unspaced(unspaced),
    ]


def _words(lists: Iterable[str]) -> tuple[list[str], list[str]]:
    """Those that must be whole, and those of scripts without spaces."""
    whole: list[str] = []
    unspaced: list[str] = []
    for line in "\n".join(lists).splitlines():
        for word in _alternatives(folding.plain(unicodedata.normalize("NFC", line)).replace("ς", "σ")):
            (unspaced if max(word) >= _UNSPACED_FROM else whole).append(word.replace("~", _REST_OF_WORD))
    return whole, unspaced


def _any_unspaced(words: list[str]) -> str:
    signs = "".join(sorted({sign for sign in "".join(words) if sign >= _UNSPACED_FROM}))
    return f"(?=[{signs}]){_by_initial(words)}"


def _spelt_out(word: str) -> list[str]:
    """A choice at the start is made in every way: `(?:sms|m)?tan` gives `smstan`, `mtan` and `tan`."""
    choice = _CHOICE.match(word)
    if choice is None:
        return [word]
    starts = list(_alternatives(choice["starts"] or choice["letter"])) + ([""] if choice["optional"] else [])
    return [form for start in starts for form in _spelt_out(start + word[choice.end() :])]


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
