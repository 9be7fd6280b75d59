"""Keys and tokens that can be told by their shape alone."""

import re
from collections.abc import Iterator
from itertools import pairwise

from omadigest.core.intake.secrets.scan import Scan, Span

_PREFIXES = (
    r"gh[pousr]_|github_pat_|gl(?:pat|rt|dt|ptt|sa)[-_]|xox[a-z]-|xapp-|[srp]k_(?:live|test)_|whsec_"
    r"|hf_(?!hub)|sk-(?=[a-z-]{0,20}[0-9A-Z]|[a-z-]{20})|npm_(?!config|package)|pypi-Ag|do[por]_v1_|lin_api_"
    r"|shp(?:at|ss|ca)_|dckr_pat_|tskey-|hv[sb]\.|ya29\.|SG\.|AIza|GOCSPX-|ATATT|AGE-SECRET-KEY-"
)
_ISSUED = re.compile(
    rf"(?<![A-Za-z0-9_-])(?:(?:{_PREFIXES})[A-Za-z0-9_.+/=-]{{7,}}[A-Za-z0-9_=]|(?:AKIA|ASIA)[A-Z0-9]{{12,}}"
    r"|eyJ[A-Za-z0-9_=-]{6,}+(?:\.[A-Za-z0-9_=-]++){0,4}|[0-9]{8,10}:[A-Za-z0-9_-]{30,}"
    r"|-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?s:.*?)(?:-----END [A-Z ]{0,50}-----|\Z))"
)
_IN_COMMAND = re.compile(
    r"://[^\s/:@]{0,100}+:([^\s/]{1,200})@"
    r"|(?:[Bb]earer|Basic|Authorization: \w{1,20}) (?![A-Za-z][a-z]+\b)([A-Za-z0-9_.+/=~-]{8,})"
    r"|(?: -u|--user) (?!\d+:)[^\s:]{1,100}+:(\S+)"
    r"|(?:sshpass -p ?|mysql[^\n]{0,80}? -p|--(?:password|token|secret|api-key)[ =])(\S+)"
)
_LONG_WORD = re.compile(r"(?<![A-Za-z0-9_+/.:=?&%-])[A-Za-z0-9_+/-]{24,}+={0,2}(?!\.[a-z])")
# The share of neighbours that differ in class: about 0.6 in random text, and 0.3 in CamelCase.
_RANDOMNESS = 0.45


def find_tokens(scan: Scan) -> Iterator[Span]:
    yield from (token.span() for token in _ISSUED.finditer(scan.plain))
    yield from (found.span(found.lastindex or 0) for found in _IN_COMMAND.finditer(scan.plain))
    yield from (word.span() for word in _LONG_WORD.finditer(scan.plain) if _is_random(word[0]))


def _is_random(word: str) -> bool:
    """Hashes and ids keep to one letter case, so they do not count."""
    classes = [0 if sign.isdigit() else 1 if sign.islower() else 2 for sign in word if sign.isalnum()]
    changes = sum(left != right for left, right in pairwise(classes))
    return len(set(classes)) == 3 and changes >= _RANDOMNESS * len(word)
