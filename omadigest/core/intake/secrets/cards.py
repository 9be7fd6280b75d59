"""Numbers of payment cards, which their check digit tells from other long numbers."""

import re
from collections.abc import Iterator

from omadigest.core.intake.secrets.scan import Scan, Span

_NUMBER = re.compile(
    r"(?=[2-6])(?<![a-z0-9_/+=-])(?<![0-9][.,])(?<![a-z]{2}\d\d )(?<!\d{4} )"
    r"(?:\d{4}([ .-])(?:\d{6}\1\d{4,5}|\d{4}\1\d{4}\1\d{4}(?P<tail>\1\d{3}(?!\d))?)|(?P<run>\d{14,19}))"
    r"(?![a-z0-9_]|[.-]\d)"
)
# What else is needed to pay: the month of expiry, and three or four digits.
_DETAILS = re.compile(r"\D{1,20}?(\d\d? ?/ ?(?:20)?\d\d)(?!\d)(?:\D{1,20}?(\d{3,4})(?!\d|[.,]\d))?")
_DOUBLED = (0, 2, 4, 6, 8, 1, 3, 5, 7, 9)


def find_cards(scan: Scan) -> Iterator[Span]:
    for number in _NUMBER.finditer(scan.lower):
        # One number in ten has a right check digit by chance.
        if number["run"] and scan.follows(scan.words.label_before, number.start()):
            continue
        start, end = number.span()
        if _checks_out(number[0]) or (
            number["tail"] and _checks_out(scan.lower[start : number.start("tail")])
        ):
            yield start, end
            if details := _DETAILS.match(scan.lower, end):
                yield from (details.span(group) for group in (1, 2) if details[group])


def _checks_out(number: str) -> bool:
    digits = [int(sign) for sign in reversed(number) if sign.isdigit()]
    return (sum(digits[::2]) + sum(_DOUBLED[digit] for digit in digits[1::2])) % 10 == 0
