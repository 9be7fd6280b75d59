"""What could be a code, going by its spelling alone."""

import re
from collections.abc import Iterator

from omadigest.core.intake.secrets.scan import Scan

_Match = re.Match[str]

SHORTEST = 4

# Not part of a path, an amount, a time, a version or an address.
_START = r"(?<![a-zA-Z0-9_/\\$€£¥@+&%])(?:(?<![0-9][.,:])|(?<![.])(?=\d{6}))(?<![a-zA-Z0-9_]-)"
# Chinese has no decimal comma, and no space after a comma.
_END = r"(?![a-zA-Z0-9_@%]|[.:/][0-9]|,(?!\d\d? ?[^\0-\u2e7f])[0-9]|-[a-zA-Z0-9])"
_DIGITS = r"\d{6,12}|(?:[A-Z]-)?\d{1,5}(?:(?:[ -]| - )\d{1,5}){1,7}|\d{3}[.·]\d{3}|(?:[A-Z]-)?\d{3,10}"
_MIXED = (
    r"(?=[A-Z]{0,4}[0-9])[A-Z0-9]{3,5}(?: (?=[A-Z]{0,4}[0-9])[A-Z0-9]{3,5}){1,3}"
    r"|[A-Z]{4} [A-Z]{4}(?= ?[\n.]| [a-z]{2} |\Z)"
    r"|[a-zA-Z0-9]{1,12}(?:-[a-zA-Z0-9]{2,12}){1,7}|[a-zA-Z0-9]{4,32}|(?=[A-Z]{0,2}[0-9])[A-Z0-9]{3}"
)
_TOKEN = re.compile(rf"{_START}(?:(?P<digits>{_DIGITS})|{_MIXED}){_END}")
# As banks write them: "K7 P2 X9", "ABC 123", "4f2a 9c1d".
_GROUP = r"(?:[A-Z0-9]{1,6}|(?=[a-z]{0,5}\d)(?=\d{0,5}[a-z])[a-z0-9]{2,6})"
_IN_GROUPS = re.compile(rf"{_START}{_GROUP}(?:(?:[ -]| - ){_GROUP}){{1,9}}{_END}")
# Right after "the code is", even what looks like an amount, a date or a phone number.
ANY_GROUPS = re.compile(
    r"(?:[a-zA-Z]{2,4} )?(?=[a-zA-Z]{0,8}\d)[a-zA-Z0-9]{1,12}+"
    r"(?:[ _.,-](?=[a-zA-Z]{0,8}\d)[a-zA-Z0-9]{2,12}+){0,7}+(?![:/%]\S)"
)
_CAPITALS = re.compile(r"\b[A-Z]{2,6}\b")
_DATE_OR_PHONE = re.compile(
    r"(?:19|20)\d\d-(?:\d\d(?:-\d\d)?|(?:19|20)\d\d)|\d\d-\d\d-(?:19|20)\d\d|\d\d? (?:19|20)\d\d"
    r"|\d{3}[ -]\d{3}[ -]\d{4}"
)


def candidates(scan: Scan, *, is_named: bool) -> list[_Match]:
    return [token for token in _TOKEN.finditer(scan.plain) if _could_be_code(token, is_named=is_named)]


def runs_of_groups(scan: Scan) -> Iterator[_Match]:
    """Words in capitals, such as "PIN" or "EUR", are no part of a run."""
    words = scan.words
    known = (words.code, words.unit, words.label, words.prose)

    def blanked(word: _Match) -> str:
        return "." * len(word[0]) if any(each.fullmatch(word[0].lower()) for each in known) else word[0]

    for run in _IN_GROUPS.finditer(scan.plain):
        if not run[0].replace(" ", "").replace("-", "").isdigit():
            yield from _IN_GROUPS.finditer(_CAPITALS.sub(blanked, scan.plain))
            return


def _could_be_code(token: _Match, *, is_named: bool) -> bool:
    if token["digits"]:
        is_long_enough = sum(map(str.isdigit, token[0])) >= SHORTEST or (is_named and token[0].isdigit())
        return is_long_enough and not _DATE_OR_PHONE.fullmatch(token[0])
    return is_named or (not token[0].isalpha() and any(map(str.isdigit, token[0])))
