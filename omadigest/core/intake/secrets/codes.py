"""One-time codes and PINs.

A code looks like any other number, so the wording decides. The clearer it is that a text hands over a
code, the less a token has to look like one. A number that is labelled as something else stays.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator

from omadigest.core import limits
from omadigest.core.intake.secrets import code_words as wording
from omadigest.core.intake.secrets.scan import IS, PROSE, Scan, Span

_Match = re.Match[str]

# Not part of a path, an amount, a time, a version or an address.
_START = r"(?<![a-zA-Z0-9_/\\$€£¥@+&%-])(?<![0-9][.,:])"
_END = r"(?![a-zA-Z0-9_@%]|[.,:/][0-9]|-[a-zA-Z0-9])"
_DIGITS = r"\d{6,12}|(?:[A-Z]-)?\d{1,5}(?:(?:[ -]| - )\d{1,5}){1,7}|\d{3}[.·]\d{3}|(?:[A-Z]-)?\d{3,10}"
_MIXED = (
    r"(?=[A-Z]{0,4}[0-9])[A-Z0-9]{3,5}(?: (?=[A-Z]{0,4}[0-9])[A-Z0-9]{3,5}){1,3}"
    r"|[A-Z]{4} [A-Z]{4}(?= ?[\n.]| is |\Z)|[a-zA-Z0-9]{1,12}(?:-[a-zA-Z0-9]{2,12}){1,7}|[a-zA-Z0-9]{4,32}"
)
_TOKEN = re.compile(rf"{_START}(?:(?P<digits>{_DIGITS})|{_MIXED}){_END}")
_UNLIKE_A_WORD = re.compile(r"\d|[A-Z]{3}")
_WITH_A_DIGIT = re.compile(r"\d(?:[\w-]| \d)|[a-zA-Z]\d")
_DATE_OR_PHONE = re.compile(
    r"(?:19|20)\d\d-(?:\d\d(?:-\d\d)?|(?:19|20)\d\d)|\d\d-\d\d-(?:19|20)\d\d|\d\d? (?:19|20)\d\d"
    r"|\d{3}[ -]\d{3}[ -]\d{4}"
)
_COMPACT_DATE = re.compile(r"20[0-4]\d(?:0[1-9]|1[0-2])[0-3]\d")
_YEAR = re.compile(r"19[5-9]\d|20[0-4]\d")
_TICKET = re.compile(r"[A-Z][A-Z0-9]+-[1-9]\d*|(?i:cve|ghsa)-.*")
_MEASURE = re.compile(r"\d+-?(?:[a-z]{1,3}|[KMGT]i?B|FA|[AP]M)|\d+-[a-z]+|(?i:sha|utf|aes|ipv|oauth|0x)-?\d+")

_JUST_AFTER = re.compile(r"[ \n\"'(\[*`#-]{0,4}")
_STATED_AT_ONCE = re.compile(rf" ?{IS}[ \n:\"'*`]{{0,4}}")
_STATED = re.compile(rf"(?:[^\n.!?。]|\.(?=\w)){{0,80}}?(?:{IS}|\n)[ \n:,\"'(\[【*`#]{{0,5}}")
_NAMED_AFTER = re.compile(rf"[\"')\]*` ]{{0,3}}(?:{IS}|\(|-|as)[^\n.!?。,]{{0,50}}")
_OPENS_A_CLAUSE = re.compile(rf"(?:{IS}|[\n,.!]|\A)[ \"'(\[<#>]*\Z")
_CLAUSE_END = re.compile(r"[\"'*`]*(?:[\n.,…]|\Z)")
_SEPARATOR = re.compile(r"[ ,;/|\n]{1,3}(?:\d\d?[.)] )?")
_IN_HALVES = re.compile(r"(?:[a-z]{4}-[a-z]{4}|[a-z]{5}-[a-z]{5})(?:\n|\Z)")
_COUNTED = re.compile(r" [a-z]{3,}s\b")
# As in "from Berlin 10115" or "on Server 4021".
_NAME_BEFORE = re.compile(r"[a-z] [A-Z][a-z]+ \Z")
_REACH = 90
_SHORTEST = 4
_USUAL_LENGTHS = range(6, 9)


def find_codes(scan: Scan, *, is_text_message: bool) -> Iterator[Span]:
    names = [name for name in wording.CODE.finditer(scan.lower) if _is_secret_kind(scan, name)]
    if not names and not _WITH_A_DIGIT.search(scan.plain):
        return
    tokens = [token for token in _TOKEN.finditer(scan.plain) if _could_be_code(token, is_named=bool(names))]
    if not tokens:
        return
    context = _Context(scan, names, is_text_message=is_text_message)
    previous = None
    # No real text has so many candidates beside a code's name. Masking the rest bounds the work.
    judged = limits.CODE_CANDIDATES if names else len(tokens)
    yield from (token.span() for token in tokens[judged:] if _UNLIKE_A_WORD.search(token[0]))
    for token in tokens[:judged]:
        if (previous and _continues_a_list(previous, token)) or context.is_code(token):
            previous = token
            yield token.span()


class _Context:
    """What a text's wording says about the tokens in it."""

    def __init__(self, scan: Scan, names: list[_Match], *, is_text_message: bool) -> None:
        self._scan = scan
        self._names = names
        self._ends = [name.end() for name in names]
        self._is_text_message = is_text_message
        warns = wording.WARNING.search(scan.lower) is not None
        self._signs_in = warns or wording.SIGN_IN.search(scan.lower) is not None
        self._is_explicit = warns or any(self._signs_in or not _is_ambiguous(scan, name) for name in names)
        is_unclear = not self._is_explicit
        self._promotes = is_unclear and bool(names) and wording.PROMOTION.search(scan.lower) is not None
        self._reports_fault = is_unclear and wording.FAULT.search(scan.lower) is not None

    def is_code(self, token: _Match) -> bool:
        position = bisect_right(self._ends, token.start())
        behind = self._names[position - 1] if position else None
        ahead = self._names[position] if position < len(self._names) else None
        if not _UNLIKE_A_WORD.search(token[0]) or (len(token[0]) == 4 and token[0].isalpha()):
            return behind is not None and self._is_spelt_in_words(token, behind)
        if len(token[0]) < _SHORTEST:
            return behind is not None and self._is_short_code(token, behind)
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

    def _is_short_code(self, token: _Match, name: _Match) -> bool:
        """A card's CVV, or the start of a code that was cut off."""
        is_next = self._between(_STATED_AT_ONCE, name, token) or self._between(_JUST_AFTER, name, token)
        is_last = _CLAUSE_END.match(self._scan.lower, token.end()) is not None
        return self._is_explicit and is_next and is_last

    def _is_spelt_in_words(self, token: _Match, name: _Match) -> bool:
        """As in "your login code is tiger-lamp-oak", or in a list of backup codes."""
        if self._is_explicit and _IN_HALVES.match(self._scan.lower, token.start()):
            return True
        if not self._is_explicit or not self._between(_STATED_AT_ONCE, name, token):
            return False
        is_last = _CLAUSE_END.match(self._scan.lower, token.end()) is not None
        is_yours = ":" in self._scan.lower[name.end() : token.start()] or self._scan.before(
            wording.YOURS, name.start()
        )
        return token[0].count("-") > 1 or (is_last and is_yours and not PROSE.fullmatch(token[0].lower()))

    def _is_likely_number(self, token: _Match) -> bool:
        """Near a cue, a number is a code unless it is shown to be something else."""
        opens_a_lock = self._is_near_a_lock(token)
        has_cue = opens_a_lock or self._signs_in or bool(self._names) or self._is_text_message
        if _YEAR.fullmatch(token[0]) or token[0].endswith("000"):
            is_set = opens_a_lock and bool(self._names) and _CLAUSE_END.match(self._scan.lower, token.end())
            is_given = bool(is_set) or (self._is_offered(token) and (opens_a_lock or self._is_explicit))
            return is_given or (has_cue and self._is_to_be_entered(token))
        if self._is_explicit:
            return True
        digits = sum(map(str.isdigit, token[0]))
        if digits > max(_USUAL_LENGTHS) or _COMPACT_DATE.fullmatch(token[0]):
            return False
        if digits in _USUAL_LENGTHS:
            return has_cue or self._is_given_without_reason(token)
        if not has_cue:
            return self._is_to_be_entered(token)
        follows_a_name = _NAME_BEFORE.search(self._scan.plain, max(0, token.start() - 24), token.start())
        if self._reports_fault or follows_a_name or _COUNTED.match(self._scan.lower, token.end()):
            return self._is_offered(token)
        return not self._scan.before(wording.TIME_OR_PLACE, token.start(), 8)

    def _is_likely_mixed(self, token: _Match) -> bool:
        if _TICKET.fullmatch(token[0]) or len(token[0]) < 5 or not any(map(str.isdigit, token[0])):
            return False
        if self._is_explicit or not token[0].isupper():
            return self._is_explicit
        if self._signs_in or self._is_near_a_lock(token):
            return self._is_offered(token)
        return self._is_to_be_entered(token)

    def _is_near_a_lock(self, token: _Match) -> bool:
        start, end = max(0, token.start() - _REACH // 2), token.end() + _REACH // 2
        return wording.LOCK.search(self._scan.lower, start, end) is not None

    def _has_unit(self, token: _Match) -> bool:
        return wording.UNIT.match(self._scan.lower, token.end()) is not None

    def _is_to_be_entered(self, token: _Match) -> bool:
        is_followed = wording.ENTER_AFTER.match(self._scan.lower, token.end()) is not None
        return is_followed or self._scan.before(wording.ENTER_BEFORE, token.start())

    def _is_given_without_reason(self, token: _Match) -> bool:
        """No list of phrases is complete, so a number that nothing explains counts too."""
        start, end = max(0, token.start() - _REACH), token.end() + _REACH
        if self._is_to_be_entered(token):
            return True
        is_even = len(set(map(len, token[0].replace("-", " ").split()))) == 1
        if not is_even or wording.ANY_LABEL.search(self._scan.lower, start, token.start()):
            return False
        return self._is_offered(token) or wording.READER.search(self._scan.lower, start, end) is not None

    def _is_offered(self, token: _Match) -> bool:
        is_used = self._is_to_be_entered(token) or self._scan.before(wording.USE_BEFORE, token.start())
        return is_used or self._scan.before(_OPENS_A_CLAUSE, token.start(), 16)


def _could_be_code(token: _Match, *, is_named: bool) -> bool:
    if token["digits"]:
        is_long_enough = sum(map(str.isdigit, token[0])) >= _SHORTEST or (is_named and token[0].isdigit())
        return is_long_enough and not _DATE_OR_PHONE.fullmatch(token[0])
    return is_named or (not token[0].isalpha() and any(map(str.isdigit, token[0])))


def _continues_a_list(previous: _Match, token: _Match) -> bool:
    """Backup codes come in a row, all of one length."""
    is_alike = len(token[0]) == len(previous[0]) > max(_USUAL_LENGTHS) and not PROSE.fullmatch(token[0])
    return is_alike and _SEPARATOR.fullmatch(token.string, previous.end(), token.start()) is not None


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
