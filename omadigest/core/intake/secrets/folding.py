"""One spelling for what is written in several ways. Every character keeps its position."""

import unicodedata
from itertools import chain

_ACCENTED = chain(range(0xC0, 0x250), range(0x386, 0x3CF), range(0x400, 0x460), range(0x1E00, 0x1F00))
_DIGITS = chain(range(0x660, 0x1A00), range(0x1D7CE, 0x1D800))


def _plain_forms() -> dict[int, str]:
    # Translating a sign that has no entry is slow.
    forms = {point: chr(point) for point in range(0x80)}
    forms |= {point: unicodedata.normalize("NFD", chr(point))[0] for point in _ACCENTED}
    forms |= {point: str(int(chr(point))) for point in _DIGITS if chr(point).isdecimal()}
    forms |= {point: chr(point - 0xFEE0) for point in range(0xFF01, 0xFF5F)}
    forms |= dict(zip(map(ord, "łŁøØđĐıəƏæÆðيىكأإآة،؛؟٬٫।"), "lLoOdDieEaAdییکاااه,;?,..", strict=True))
    forms |= dict.fromkeys(map(ord, "‐‑‒–−־"), "-")
    forms |= dict.fromkeys(map(ord, "“”„«»「」『』״"), '"')
    forms |= dict.fromkeys(map(ord, "‘’"), "'")
    return forms | dict.fromkeys(map(ord, "\u3000\u200c"), " ")


_PLAIN_FORMS = _plain_forms()


def plain(text: str) -> str:
    """Without accents, full-width forms and typographic punctuation, and with the digits 0 to 9."""
    return text if text.isascii() else text.translate(_PLAIN_FORMS)


def lower(text: str) -> str:
    return text.lower().replace("ς", "σ")
