"""Text as a list of plain words. Messages and the phrases of language files take the same path."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

EDGE = "^"
"""Stands between clauses, and at both ends of a text."""
BREAKS = frozenset("^.,;:!?¿¡()[]|—–·•。、【】\n")
NUMBER = "#"
CLOCK = "#:#"
ME = "@me"
SOMEONE = "@someone"
LINK = "@link"
CHANGE_LINK = "@change"
CALL_LINK = "@call"
PLACEHOLDERS = frozenset({"@", ME, LINK, CHANGE_LINK, CALL_LINK})
NIL = ":0"
MONEY = "€"
CURRENCIES = frozenset("$£¥₹")

UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
"""Kana and Han, where each character is a word."""

_ACCENTS = re.compile("[\u0300-\u036f\ufe0f]")
_ADDRESS = re.compile(
    r"(?:https?://|www\.)[!-~]+(?<![.,;:!?)])|(?<![!-~])(?:~?/[a-z.][!-~]*|[\w.+-]{1,64}@[\w-]+\.[\w.-]+)(?<![.,:?])"
)
_CHANGE = re.compile(r"/(?:pull|pulls|pull-requests|merge_requests)/\d")
_CALL = re.compile(r"[/.](?:meet|zoom|whereby|webex)\.|meetup-join")
_TOKEN = re.compile(
    r"[a-z]+(?:[._][a-z]+)*"
    r"|[:=] ?0(?![.,:]?\d)(?! [a-z]+(?![a-z]*[:=]))"  # "failed: 0", but not "tests: 0 failed"
    r"|\d+(?:[.,:]\d+)*|#:#|@[a-z][a-z0-9_-]*(?:\.[a-z]+)?| -+ |\n"
    rf"|[{UNSPACED}]|[^\W\d_{UNSPACED}]+|[^\s'\"`*_/&+=<>~-]"
)
_DOTTED = re.compile("[._]")


def fold(text: str) -> str:
    """Lower case without accents, since people often type without them."""
    text = text.casefold()
    if not text.isascii():
        # Styled letters and signs such as № have no case until they are taken apart.
        bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
        text = unicodedata.normalize("NFC", bare).replace("’", "'").replace("œ", "oe")
    return text.replace("n't", "nt")


def split(folded: str) -> list[str]:
    return _TOKEN.findall(folded)


def last_part(token: str) -> str:
    """Of `backup.service` or `test_error.py`, only the end says what it is."""
    return _DOTTED.split(token)[-1]


def without_addresses(folded: str) -> str:
    """Words inside links, paths and mail addresses are not prose."""
    if "/" not in folded and "@" not in folded:
        return folded
    return _ADDRESS.sub(_placeholder, folded)


def _placeholder(address: re.Match[str]) -> str:
    if _CHANGE.search(address[0]):
        return f" {CHANGE_LINK} "
    return f" {CALL_LINK} " if _CALL.search(address[0]) else f" {LINK} "


@lru_cache(maxsize=4)
def name_pattern(names: Sequence[str], ordinary: frozenset[str]) -> re.Pattern[str]:
    """Finds the user's names. One that is also an `ordinary` word, like Will, must address them."""
    forms = []
    for name in sorted(names, key=len, reverse=True):
        escaped = re.escape(name)
        if re.match(f"[{UNSPACED}]", name):
            forms.append(f"@?{escaped}")
        else:
            called = rf"@{escaped}|{escaped}(?=[,:])" if name in ordinary else f"@?{escaped}"
            forms.append(rf"(?<![a-z0-9_./-])(?:{called})(?![a-z0-9_/]|[.-](?!san\b)[a-z])")
    return re.compile("|".join(forms))
