"""One-time codes and PINs.

A code looks like any other number, so the wording decides. The clearer it is that a text hands over a
code, the less a token has to look like one. A number that is labelled as something else stays.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator

from omadigest.core.intake.secrets import code_words as wording
from omadigest.core.intake.secrets.scan import IS, PROSE, Scan, Span

_Match = re.Match[str]

# Not part of a path, an amount, a time, a version or an address.
_START = r"(?<![a-zA-Z0-9_/\\$€£¥@+&%-])(?<![0-9][.,:])"
_END = r"(?![a-zA-Z0-9_@%]|[.,:/][0-9]|-[a-zA-Z0-9])"
_DIGITS = r"\d{6,10}|(?:[A-Z]-)?\d{1,5}(?:[ -]\d{1,5}){1,7}|(?:[A-Z]-)?\d{4,10}|\d{3}[.·]\d{3}"
_MIXED = (
    r"(?=[A-Z]{0,4}[0-9])[A-Z0-9]{3,5}(?: (?=[A-Z]{0,4}[0-9])[A-Z0-9]{3,5}){1,3}"
    r"|[A-Z]{4} [A-Z]{4}(?= ?[\n.]|\Z)|[a-zA-Z0-9]{1,12}(?:-[a-zA-Z0-9]{2,12}){1,7}|[a-zA-Z0-9]{4,32}"
)
_TOKEN = re.compile(rf"{_START}(?:(?P<digits>{_DIGITS})|{_MIXED}){_END}")
_UNLIKE_A_WORD = re.compile(r"\d|[A-Z]{3}")
_DATE_OR_PHONE = re.compile(
    r"(?:19|20)\d\d-(?:\d\d(?:-\d\d)?|(?:19|20)\d\d)|\d\d-\d\d-(?:19|20)\d\d|\d\d? (?:19|20)\d\d"
    r"|\d{3}[ -]\d{3}[ -]\d{4}"
)
_YEAR = re.compile(r"19[5-9]\d|20[0-4]\d")
_TICKET = re.compile(r"[A-Z][A-Z0-9]+-[1-9]\d*|(?i:cve|ghsa)-.*")
_MEASURE = re.compile(r"\d+-?(?:[a-z]{1,3}|[KMGT]i?B|FA|[AP]M)|\d+-[a-z]+|(?i:sha|utf|aes|ipv|oauth|0x)-?\d+")

_JUST_AFTER = re.compile(r"[ \n\"'(\[*`#-]{0,4}")
_STATED_AT_ONCE = re.compile(rf" ?{IS}[ \n:\"'*`]{{0,4}}")
_STATED = re.compile(rf"(?:[^\n.!?。]|\.(?=\w)){{0,80}}?(?:{IS}|\n)[ \n:,\"'(\[【*`#]{{0,5}}")
_NAMED_AFTER = re.compile(rf"[\"')\]*` ]{{0,3}}(?:{IS}|\(|-|as)[^\n.!?。,]{{0,50}}")
_OPENS_A_CLAUSE = re.compile(rf"(?:{IS}|[\n,.!]|\A)[ \"'(\[<#>]*\Z")
_CLAUSE_END = re.compile(r"[\"'*`]*(?:[\n.,]|\Z)")
_REACH = 90
_USUAL_LENGTHS = range(6, 9)


def find_codes(scan: Scan, *, is_text_message: bool) -> Iterator[Span]:
    names = [name for name in wording.CODE.finditer(scan.lower) if _is_secret_kind(scan, name)]
    if not names and not _UNLIKE_A_WORD.search(scan.plain):
        return
    tokens = [token for token in _TOKEN.finditer(scan.plain) if _could_be_code(token, is_named=bool(names))]
    if tokens:
        context = _Context(scan, names, is_text_message=is_text_message)
        yield from (token.span() for token in tokens if context.is_code(token))


class _Context:
    """What a text's wording says about the tokens in it."""

    def __init__(self, scan: Scan, names: list[_Match], *, is_text_message: bool) -> None:
        self._scan = scan
        self._names = names
        self._ends = [name.end() for name in names]
        self._is_text_message = is_text_message
        self._signs_in = wording.SIGN_IN.search(scan.lower) is not None
        self._is_explicit = any(self._signs_in or not _is_ambiguous(scan, name) for name in names)
        is_unclear = bool(names) and not self._is_explicit
        self._promotes = is_unclear and wording.PROMOTION.search(scan.lower) is not None
        self._reports_fault = is_unclear and wording.FAULT.search(scan.lower) is not None

    def is_code(self, token: _Match) -> bool:
        position = bisect_right(self._ends, token.start())
        behind = self._names[position - 1] if position else None
        ahead = self._names[position] if position < len(self._names) else None
        if not _UNLIKE_A_WORD.search(token[0]) or (len(token[0]) == 4 and token[0].isalpha()):
            return behind is not None and self._is_spelt_in_words(token, behind)
        if self._promotes and not token["digits"]:
            return False
        if ahead and ahead.start() < token.end():
            return sum(map(str.isdigit, token[0])) >= 4  # OTP-482913
        if behind and self._is_handed_over(token, behind):
            return True
        if _MEASURE.fullmatch(token[0]):
            return False
        if self._scan.before(wording.LABEL, token.start()) or self._has_unit(token):
            return False
        if ahead and self._between(_NAMED_AFTER, token, ahead):
            return self._is_explicit or not _TICKET.fullmatch(token[0])
        return self._is_likely_number(token) if token["digits"] else self._is_likely_mixed(token)

    def _between(self, pattern: re.Pattern[str], left: _Match, right: _Match) -> bool:
        is_near = right.start() - left.end() <= _REACH
        return is_near and pattern.fullmatch(self._scan.lower, left.end(), right.start()) is not None

    def _is_handed_over(self, token: _Match, name: _Match) -> bool:
        if self._has_unit(token):
            return False
        if self._between(_STATED_AT_ONCE, name, token):
            return True
        if _MEASURE.fullmatch(token[0]) or (_TICKET.fullmatch(token[0]) and not self._is_explicit):
            return False
        if self._between(_JUST_AFTER, name, token):
            return not self._reports_fault or len(token[0]) in _USUAL_LENGTHS
        return self._between(_STATED, name, token)

    def _is_spelt_in_words(self, token: _Match, name: _Match) -> bool:
        """As in "your login code is tiger-lamp-oak"."""
        if not self._is_explicit or not self._between(_STATED_AT_ONCE, name, token):
            return False
        is_last = _CLAUSE_END.match(self._scan.lower, token.end()) is not None
        is_yours = self._scan.before(wording.YOURS, name.start())
        return token[0].count("-") > 1 or (is_last and is_yours and not PROSE.fullmatch(token[0].lower()))

    def _is_likely_number(self, token: _Match) -> bool:
        has_context = self._signs_in or bool(self._names)
        if _YEAR.fullmatch(token[0]) or token[0].endswith("000"):
            return (has_context or self._is_text_message) and self._is_to_be_entered(token)
        if self._is_explicit:
            return True
        digits = sum(map(str.isdigit, token[0]))
        if digits > max(_USUAL_LENGTHS):
            return False
        if digits in _USUAL_LENGTHS:
            is_used = self._scan.before(wording.USE_BEFORE, token.start())
            is_given = is_used or self._is_to_be_entered(token) or self._is_for_the_reader(token)
            return has_context or self._is_text_message or is_given
        if self._is_text_message and self._is_for_the_reader(token):
            return not self._scan.before(wording.TIME_OR_PLACE, token.start(), 8)
        return (
            self._is_offered(token) if has_context or self._is_text_message else self._is_to_be_entered(token)
        )

    def _is_likely_mixed(self, token: _Match) -> bool:
        if _TICKET.fullmatch(token[0]) or len(token[0]) < 5 or not any(map(str.isdigit, token[0])):
            return False
        if self._is_explicit or not token[0].isupper():
            return self._is_explicit
        return self._is_offered(token) if self._signs_in else self._is_to_be_entered(token)

    def _has_unit(self, token: _Match) -> bool:
        return wording.UNIT.match(self._scan.lower, token.end()) is not None

    def _is_to_be_entered(self, token: _Match) -> bool:
        is_followed = wording.ENTER_AFTER.match(self._scan.lower, token.end()) is not None
        return is_followed or self._scan.before(wording.ENTER_BEFORE, token.start())

    def _is_for_the_reader(self, token: _Match) -> bool:
        """No list of phrases is complete, so a number that is given without a reason counts too."""
        start, end = max(0, token.start() - _REACH), token.end() + _REACH
        is_explained = wording.ANY_LABEL.search(self._scan.lower, start, token.start())
        is_even = len(set(map(len, token[0].replace("-", " ").split()))) == 1
        return (
            is_even and not is_explained and wording.READER.search(self._scan.lower, start, end) is not None
        )

    def _is_offered(self, token: _Match) -> bool:
        is_used = self._is_to_be_entered(token) or self._scan.before(wording.USE_BEFORE, token.start())
        return is_used or self._scan.before(_OPENS_A_CLAUSE, token.start(), 16)


def _could_be_code(token: _Match, *, is_named: bool) -> bool:
    if token["digits"]:
        return sum(map(str.isdigit, token[0])) >= 4 and not _DATE_OR_PHONE.fullmatch(token[0])
    return is_named or any(map(str.isdigit, token[0]))


def _is_secret_kind(scan: Scan, name: _Match) -> bool:
    """An error code is no secret, and neither is "unicode"."""
    prefix = name[0].partition("code")[0] if "code" in name[0] else ""
    if prefix:
        return not wording.OTHER_CODE_BEFORE.match(prefix)
    is_qualified = scan.before(wording.OTHER_CODE_BEFORE, name.start(), 16)
    return not is_qualified and not wording.OTHER_CODE_AFTER.match(scan.lower, name.end())


def _is_ambiguous(scan: Scan, name: _Match) -> bool:
    is_acronym = scan.plain[name.start() : name.end()] in ("PIN", "TAN")
    return not is_acronym and wording.AMBIGUOUS.fullmatch(name[0]) is not None
