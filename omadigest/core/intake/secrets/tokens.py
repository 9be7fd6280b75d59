"""Keys and tokens that can be told by their shape alone."""

import re
from collections.abc import Iterator
from itertools import pairwise

from omadigest.core.intake.secrets.scan import Scan, Span

_LONG_WORD = re.compile(
    r"(?<![A-Za-z0-9_+/.:=?&%-])[A-Za-z0-9_+/-]{24,}+(?:\.[\w-]{6,}+){0,3}+={0,2}(?!\.[a-z])"
)
# A provider's mark and a long tail. A hash has no mark, and a path has no such tail.
_MARKED = re.compile(
    r"(?![0-9a-f]+$)[a-z]{2,8}+(?:[_-][a-z]{2,8}(?=[_-]))?[_-]?(?=(?:[a-z]*+\d){4})[a-z0-9]{20,}"
)
# As in "sam:plumtree@db.example", with no scheme before it.
_LOGIN = re.compile(
    r"(?<![\w/:@.-])(?P<user>[a-z][\w.-]{0,60}+):(?!//)(?P<password>\S{3,100})"
    r"@(?P<host>[a-z][\w.-]*+|\d+(?:\.\d+){3}|(?=[(/]))(?P<service>[(/]|:\d)?"
)
# The share of neighbours that differ in class: about 0.6 in random text, and 0.3 in CamelCase.
_RANDOMNESS = 0.45


def find_tokens(scan: Scan) -> Iterator[Span]:
    yield from (token.span() for token in scan.words.issued_key.finditer(scan.plain))
    if scan.words.command_stem.search(scan.lower):
        yield from (found.span(found.lastindex or 0) for found in scan.words.command.finditer(scan.plain))
    yield from (word.span() for word in _LONG_WORD.finditer(scan.plain) if _is_key(word[0], scan))
    if "@" in scan.plain:
        for login in _LOGIN.finditer(scan.plain):
            is_address = scan.words.address_label.fullmatch(login["user"]) and not login["service"]
            if not is_address and not scan.words.hash_mark.match(login["host"]):
                yield login.span("password")


def _is_key(word: str, scan: Scan) -> bool:
    """Hashes and ids keep to one letter case, so without a mark they do not count."""
    if _MARKED.fullmatch(word) and not scan.words.hash_mark.match(word):
        return True
    classes = [0 if sign.isdigit() else 1 if sign.islower() else 2 for sign in word if sign.isalnum()]
    changes = sum(left != right for left, right in pairwise(classes))
    return len(set(classes)) == 3 and changes >= _RANDOMNESS * len(word)
