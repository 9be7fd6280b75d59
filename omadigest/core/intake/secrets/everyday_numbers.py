"""Years, counts and the numbers of things, in a text that speaks of no code."""

import re

from omadigest.core.intake.secrets.scan import Scan

_Match = re.Match[str]

_YEAR = r"(?:19[5-9]\d|20[0-4]\d)"
_YEARS = re.compile(rf"(?<!\d){_YEAR}(?:(?:, | [a-z]{{1,3}} ){_YEAR})+(?!\d)")
# "3 412 visitors", "1200 tickets" and "21-24 May". Few codes are grouped in thousands or round.
_COUNT = re.compile(r"(?:[1-9] \d{3}|[1-9]\d00|[12]\d-[123]\d) [^\W\d]")
# "CSS-2025-0412", "PORTAL-2K9" and "SM-A145F". A code's groups are of one length, or follow a prefix.
_REFERENCE = re.compile(
    rf"[A-Z]{{2,}}-{_YEAR}-\d+|[A-Z]{{6,}}-\w{{1,3}}|[A-Z]{{2,}}-0\d{{1,4}}|[A-Z]{{2}}-[A-Z]\d+[A-Z]?"
)
_FILE_NUMBER = re.compile(r"\bN[or]\. ?\d{4}-\d{2,3}\b")
_NUMBER_SIGN = re.compile(r"(?<![a-z])n[or°º]\.? ?\Z")
NOUN_BEFORE = re.compile(r"(?<![\w-])([A-Z][A-Za-z]+) \Z")
_IN_BEFORE = re.compile(r"[a-z] in \Z")
# A group or a member of it, such as a class or a flat, in a script without spaces.
_IN_A_NAME = re.compile(r"\A[\u2e80-\u9fff]{1,8}\d{4}\n|(?<=\n)\d{4}[\u2e80-\u9fff]{1,4}: ")
_USUAL = 6
_REACH = 32


def is_everyday_number(scan: Scan, token: _Match, *, is_text_message: bool) -> bool:
    words, (start, end) = scan.words, token.span()
    if words.purpose.match(scan.lower, end) and not scan.before(words.numbered, start):
        return False
    if is_reference(token[0]) or _lies_in(_YEARS, scan, token) or _lies_in(_FILE_NUMBER, scan, token):
        return True
    if not token["digits"]:
        return False
    digits = sum(map(str.isdigit, token[0]))
    has_sign = scan.before(_NUMBER_SIGN, start) and scan.ends_within(words.label, start - _REACH, start)
    if has_sign or scan.before(words.numbered, start):
        # "Login request 482913" may well be one.
        return digits != _USUAL or not scan.ends_within(words.sign_in, start - _REACH, start)
    if scan.ends_within(words.lock, start - _REACH, start):
        return False
    if token[0].endswith("0") and digits < _USUAL and scan.ends_within(words.price, start - _REACH, start):
        return True
    if is_text_message:
        return _lies_in(_IN_A_NAME, scan, token)
    if digits >= _USUAL:
        return False
    if _COUNT.match(scan.plain, start):
        return not words.sign_in.match(scan.lower, end + 1) and not words.prose.match(scan.lower, end + 1)
    return _follows_its_noun(scan, token)


def is_reference(token: str) -> bool:
    return _REFERENCE.fullmatch(token) is not None


def _follows_its_noun(scan: Scan, token: _Match) -> bool:
    """As in "Branch 4471 lost access" or "fixed in 4471", unlike "Login 4471" or "log in 4471"."""
    words, start = scan.words, token.start()
    if scan.ends_within(words.sign_in, start - _REACH // 2, start):
        return False
    if scan.before(_IN_BEFORE, start):
        return True
    noun = NOUN_BEFORE.search(scan.plain, max(0, start - _REACH), start)
    if noun is None or words.reply.fullmatch(word := noun[1].lower()) or words.prose.fullmatch(word):
        return False
    # "Acme 4471 confirms your login" and "Mit 4471 anmelden" go straight on to what it is for.
    if words.clause_end.match(scan.lower, token.end()) or words.said_to_be.match(scan.lower, token.end()):
        return False
    return not words.sign_in.match(scan.lower, token.end() + 1)


def _lies_in(pattern: re.Pattern[str], scan: Scan, token: _Match) -> bool:
    found = pattern.finditer(scan.plain, max(0, token.start() - _REACH), token.end() + _REACH)
    return any(each.start() <= token.start() < each.end() for each in found)
