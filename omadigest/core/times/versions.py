"""Version numbers, which would otherwise pass for dotted dates and times."""

import re

_WORD = r"(?:versi[oó]n|vers[aã]o|release|build|firmware|kernel|バージョン|版本)"
_WORDS = r"(?:versions|versionen|versiones|vers[oõ]es|releases|builds|kernels)"
_UP_TO = r"(?:before|until|bis|vor|avant|antes\ d[eao]|hasta|at[eé])"
_PAIR = r"\d+\.\d+"
_VERSION = re.compile(
    rf"""
    (?<![a-z\d.]) (?:
          \d+ (?:\.\d+){{2,}}
        | v{_PAIR} (?:\.\d+)*
        | {_PAIR} (?: \.x\b | -?(?:rc|alpha|beta) | (?=\ (?:is|are)\ (?:affected|vulnerable|out|released)) )
        | (?<=before\ ) [1-9]\d?\.\d (?=\.(?!\d))    # English ends a sentence there, and not a date
    )
    | (?P<words> {_WORD}\ ? | {_WORDS}\ {_UP_TO}\ ) {_PAIR} (?:\.\d+)* (?!\d|\.\ [a-z]|\ ?(?:uhr|h|am|pm)\b)
    """,
    re.VERBOSE,
)
_DATE = re.compile(r"\d\d?\.\d\d?\.(20\d\d|\d\d)")


def without_versions(folded: str, year: int) -> str:
    """ "14.3.26" stays around 2026, since it is a date then."""

    def replaced(found: re.Match[str]) -> str:
        date = _DATE.fullmatch(found[0])
        is_date = date and abs(int(date[1]) % 100 - year % 100) <= 1
        return found[0] if is_date else f"{found['words'] or ''}version"

    return _VERSION.sub(replaced, folded)
