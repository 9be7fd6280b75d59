"""Turns what an app sent into plain text.

Bodies mix markup with raw text, so an HTML parser would eat `<3` and `<nick>`. Only known tags go, and
only where they are well formed: "should I use <b> here?" was typed.
"""

import re
import sys
from collections import defaultdict

from omadigest.core import limits
from omadigest.core.wording import cut

# How much longer than its limit a text may be while it still has its markup.
_MARKUP_ALLOWANCE = 3

_ATTRIBUTES = r"""(?:\s{1,8}[\w-]{1,30}=(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>]++)){0,12}\s{0,8}"""
_ANCHOR = re.compile(rf"<a({_ATTRIBUTES})>([^<]*+)</a>", re.IGNORECASE)
_HREF = re.compile(r"""href=["']?(https?://[^\s"']+)""", re.IGNORECASE)
_TAG = re.compile(
    r"<(?P<closes>/?)(?P<name>[abipus]|br|em|strong|span|font|tt|code|small|big|su[bp]|img|html|body|qt|markup)"
    rf"(?P<attributes>{_ATTRIBUTES})(?P<empty>/?)>",
    re.IGNORECASE,
)
# Qt's apps open a text with these, and need not close them.
_OPENINGS = ("html", "qt", "p")

# The semicolon is required, or `?a=1&copy=2` would lose a parameter.
_ENTITY = re.compile(r"&(?:#([0-9]{1,7})|#[xX]([0-9a-fA-F]{1,6})|([a-z]{2,6}));")
_NAMED = {
    "amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'", "nbsp": " ", "hellip": "…", "ndash": "–",
    "mdash": "—", "lsquo": "‘", "rsquo": "’", "ldquo": "“", "rdquo": "”", "middot": "·", "zwnj": "",
}  # fmt: skip

_ESCAPE_SEQUENCE = re.compile(r"\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\][^\x07\x1b]*+(?:\x07|\x1b\\))")
_LINE_END = re.compile(r"\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_SPACE = re.compile(r"[\t\xa0\u1680\u2000-\u200a\u202f\u205f]")
_TAGS = r"\U000e0000-\U000e007f"
_INVISIBLE = re.compile(
    # Regional flags are spelt in tag characters. Anywhere else these hide text.
    r"(\U0001f3f4[\U000e0061-\U000e007a]{4,6}\U000e007f)"
    r"|[\x00-\x09\x0b-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u180e\u200b\u200e\u200f\u202a-\u202e"
    rf"\u2060-\u206f\u3164\ud800-\udfff\ufeff\uffa0\ufff9-\ufffb\ufffe\uffff{_TAGS}\U000e0100-\U000e01ef]"
)
# Joiners spell words in Arabic and Indic scripts, and build emoji.
_JOINS = r"\u0600-\u065f\u066e-\u06ef\u06fa-\u0dff\u2190-\u2bff\ufe0f\U0001f000-\U0001faff"
_STRAY_JOINER = re.compile(rf"[\u200c\u200d](?:(?<![{_JOINS}].)|(?![{_JOINS}]))")
_BLANK_LINES = re.compile(r"\n{3,}")


def clean(raw: str, limit: int) -> str:
    """Plain text of at most `limit` characters."""
    text = cut(raw, limit * _MARKUP_ALLOWANCE)
    if "<" in text:
        text = _without_markup(text, is_cut=len(text) < len(raw))
    if "&" in text:
        text = _ENTITY.sub(_character, text)
    return cut(visible(text), limit)


def plain(raw: str, limit: int) -> str:
    """Like `clean`, for text that never has markup."""
    return cut(visible(cut(raw, limit * _MARKUP_ALLOWANCE)), limit)


def name(raw: str) -> str:
    """An app's name, on one line."""
    return " ".join(plain(raw, limits.APP_NAME_LENGTH).split())


def visible(text: str) -> str:
    if not text.replace("\n", "").isprintable() or not text.isascii():
        text = _SPACE.sub(" ", _LINE_END.sub("\n", _ESCAPE_SEQUENCE.sub("", text)))
        text = _STRAY_JOINER.sub("", _INVISIBLE.sub(r"\1", text))
    if "\n" in text:
        text = _BLANK_LINES.sub("\n\n", "\n".join(line.rstrip() for line in text.split("\n")))
    return text.strip()


def _without_markup(text: str, *, is_cut: bool) -> str:
    """Where the text was cut, so may a closing tag have been."""
    unclosed: defaultdict[str, list[int]] = defaultdict(list)
    markup = set()
    for tag in _TAG.finditer(text):
        name, start = tag["name"].lower(), tag.start()
        if tag["closes"]:
            markup |= {unclosed[name].pop(), start} if unclosed[name] else set()
            continue
        unclosed[name].append(start)
        stands_alone = name == "br" or tag["empty"] or (name == "img" and tag["attributes"].strip())
        if is_cut or stands_alone or (name in _OPENINGS and start == 0):
            markup.add(start)

    def replacement(tag: re.Match[str]) -> str:
        name = tag["name"].lower()
        if tag.start() not in markup:
            return tag[0].replace("<", "&lt;")
        return tag[0] if name == "a" else "\n" if name in ("br", "p") else ""

    # A link is spelt out once its label has no tags left in it.
    return _TAG.sub("", _ANCHOR.sub(_spell_link, _TAG.sub(replacement, text)))


def _spell_link(anchor: re.Match[str]) -> str:
    """A link's address is kept beside its label, since the label can say anything."""
    label, href = anchor[2], _HREF.search(anchor[1])
    if href is None:
        return label
    return href[1] if label.strip().rstrip(".…") in href[1] else f"{label} ({href[1]})"


def _character(entity: re.Match[str]) -> str:
    decimal, hexadecimal, word = entity.groups()
    if word:
        return _NAMED.get(word, entity[0])
    point = int(decimal) if decimal else int(hexadecimal, 16)
    return chr(point) if point <= sys.maxunicode else entity[0]
