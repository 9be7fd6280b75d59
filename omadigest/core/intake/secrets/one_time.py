"""Whether a code is one that the user is waiting to type.

Masking hides whatever may be a secret, since a leak cannot be undone. To interrupt takes evidence.
"""

import re
from collections.abc import Sequence

from omadigest.core.intake.secrets.codes import code_names, is_ambiguous, is_filled_in
from omadigest.core.intake.secrets.everyday_numbers import NOUN_BEFORE
from omadigest.core.intake.secrets.scan import Scan, Span
from omadigest.core.records.vocabulary import AppKind

_USUAL_DIGITS = range(6, 9)
_NEAR = 40


def is_one_time(scan: Scan, codes: Sequence[Span], kind: AppKind) -> bool:
    if not codes:
        return False
    words, lower = scan.words, scan.lower
    if words.warning.search(lower) or is_filled_in(scan):
        return True
    names = code_names(scan)
    signs_in = words.sign_in.search(lower) is not None
    if words.collection.search(lower) or (words.lock.search(lower) and not signs_in):
        return False
    if not all(is_ambiguous(scan, name) for name in names):
        return True
    # Banks call a one-time code a password.
    is_expected = kind is AppKind.MESSENGER or any(
        name["password"] for name in words.password_or_key.finditer(lower)
    )

    def is_awaited(code: Span) -> bool:
        if _is_to_be_typed(scan, code) or any(_is_named_by(name, scan, code) for name in names):
            return True
        is_usual = _has_usual_digits(scan, code)
        if is_expected or _is_offered(scan, code):
            return signs_in or is_usual
        return is_usual and (signs_in or bool(names)) and not _follows_a_noun(scan, code)

    return any(is_awaited(code) for code in codes if not _is_for_a_discount(scan, code))


def _is_for_a_discount(scan: Scan, code: Span) -> bool:
    """Shops spell theirs as words. Digits beside an amount may confirm a payment."""
    words, text = scan.words, scan.plain[code[0] : code[1]]
    if words.slogan.fullmatch(text):
        return True
    is_offer = words.promotion.search(scan.lower) or words.offer.search(scan.lower)
    return bool(is_offer) and not (text.isdigit() or _has_usual_digits(scan, code))


def _has_usual_digits(scan: Scan, code: Span) -> bool:
    return sum(map(str.isdigit, scan.plain[code[0] : code[1]])) in _USUAL_DIGITS


def _is_named_by(name: re.Match[str], scan: Scan, code: Span) -> bool:
    start, end = code
    if name.end() < end:
        return start - name.end() <= _NEAR
    return scan.words.code_named_after.fullmatch(scan.lower, end, name.start()) is not None


def _is_to_be_typed(scan: Scan, code: Span) -> bool:
    words, (start, end) = scan.words, code
    return words.enter_after.match(scan.lower, end) is not None or scan.follows(words.enter_before, start)


def _is_offered(scan: Scan, code: Span) -> bool:
    """As in "Login: 4821", "use 4821" and "4821 to approve", unlike a number that is only mentioned."""
    words, (start, end) = scan.words, code
    if words.purpose.match(scan.lower, end) or scan.follows(words.use_before, start):
        return True
    return scan.before(words.by_means_of, start) or scan.before(words.opens_a_clause, start, 16)


def _follows_a_noun(scan: Scan, code: Span) -> bool:
    """As in "Voucher 448201 is approved"."""
    return NOUN_BEFORE.search(scan.plain, max(0, code[0] - _NEAR), code[0]) is not None
