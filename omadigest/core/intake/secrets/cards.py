"""Numbers of payment cards, which their check digit tells from other long numbers."""

import re
from collections.abc import Iterator

from omadigest.core.intake.secrets.scan import Scan, Span

# A lookahead, so that a number just before the card's does not hide it.
_NUMBER = re.compile(
    r"(?=[2-6])(?<![a-z0-9_/+=-])(?<![0-9][.,])(?=(?P<whole>"
    r"\d{4}(?P<gap>[ .-])(?:\d{6}(?P=gap)\d{4,5}|\d{4}(?:(?P=gap)\d{4}){2}(?P<tail>(?P=gap)\d{3}(?!\d))?)"
    r"|(?P<run>\d{14,19}))(?![a-z0-9_]|[.-]\d))"
)
_FOUR_DIGITS = re.compile(r"[2-6]\d{3}")
_IN_AN_IBAN = re.compile(r"\b[a-z]{2}\d\d(?: [a-z0-9]{4})* \Z")
# What else is needed to pay: the month of expiry, and three or four digits.
_DETAILS = re.compile(r"\D{1,20}?(\d\d? ?/ ?(?:20)?\d\d)(?!\d)(?:\D{1,20}?(\d{3,4})(?!\d|[.,]\d))?")
_DOUBLED = (0, 2, 4, 6, 8, 1, 3, 5, 7, 9)


def find_cards(scan: Scan) -> Iterator[Span]:
    if not _FOUR_DIGITS.search(scan.lower):
        return
    for number in _NUMBER.finditer(scan.lower):
        # One number in ten has a right check digit by chance.
        if number["run"] and scan.follows(scan.words.label_before, number.start()):
            continue
        start, end = number.span("whole")
        # Three more digits are the end of a long number, or the card's security code.
        readings = (number["whole"], number["whole"].removesuffix(number["tail"] or ""))
        if any(map(_checks_out, readings)) and not scan.before(_IN_AN_IBAN, start, 25):
            yield start, end
            if details := _DETAILS.match(scan.lower, end):
                yield from (details.span(group) for group in (1, 2) if details[group])


def _checks_out(number: str) -> bool:
    digits = [int(sign) for sign in reversed(number) if sign.isdigit()]
    return (sum(digits[::2]) + sum(_DOUBLED[digit] for digit in digits[1::2])) % 10 == 0
