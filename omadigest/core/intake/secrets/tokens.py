"""Keys and tokens that can be told by their shape alone."""

import re
from collections.abc import Iterator
from itertools import pairwise

from omadigest.core.intake.secrets.scan import Scan, Span

_PREFIXES = (
    r"gh[pousr]_|github_pat_|gl(?:pat|rt|dt|ptt|sa)[-_]|xox[a-z]-|xapp-|[srp]k_(?:live|test)_|whsec_"
    r"|hf_(?=[A-Za-z]{0,9}[A-Z0-9]|[a-z]{20})|sk-(?=[a-z-]{0,20}[0-9A-Z]|[a-z-]{20})|npm_(?!config|package)|pypi-Ag|do[por]_v1_|lin_api_"
    r"|shp(?:at|ss|ca)_|dckr_pat_|tskey-|hv[sb]\.|ya29\.|SG\.|AIza|GOCSPX-|ATATT|AGE-SECRET-KEY-"
)
_ISSUED = re.compile(
    rf"(?<![A-Za-z0-9_-])(?:(?:{_PREFIXES})[A-Za-z0-9_.+/=-]{{3,}}[A-Za-z0-9_=]|(?:AKIA|ASIA)[A-Z0-9]{{12,}}"
    r"|eyJ[A-Za-z0-9_=-]{6,}+(?:\.[A-Za-z0-9_=-]++){0,4}"
    r"|(?:[A-Z0-9]{5}-){3,}+[A-Z0-9]{5}|(?:[A-Z0-9]{6}-){3,}+[A-Z0-9]{6}"
    r"|-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?s:.*?)(?:-----END [A-Z ]{0,50}-----|\Z))"
)
_IN_COMMAND = re.compile(
    r"://[^\s/:@]{0,100}+:([^\s/]{1,200})@|://([\w-]{16,200}+)@|\d{8}:([A-Za-z0-9_-]{30,})"
    r"|(?:[Bb]earer|Basic|Authorization: \w{1,20}) (?![A-Za-z][a-z]+\b)([A-Za-z0-9_.+/=~-]{8,})"
    r"|(?: -u|--user) (?!\d+:)[^\s:]{1,100}+:(\S+)"
    r"|(?:sshpass -p ?|(?:mysql|mariadb|7z)[^\n]{0,80}? -p|(?: login|mongo)[^\n]{0,80}? -p "
    r"| -u [\w.@-]{1,60} -[pP] (?![\d-])"
    r"|redis-cli[^\n]{0,80}? -a |ldap[^\n]{0,80}? -w | -U \w{1,40}%"
    r"|zip[^\n]{0,80}? -P |htpasswd -\w*b\w* \S+ \S+ |Cookie: |(?i:identified by) "
    r"| -[a-z]{2,8}pass (?!-)"
    r"|--[a-z-]{0,20}(?:pass(?:word|phrase|wd)?|token|secret|(?:api|auth|access)-?key)[ =](?!-))(\S+)"
    r"|echo (?:-n )?([^|\n]{1,200}) \| [^\n]{0,80}?(?:sudo -S|passw|login|--with-token)"
)
_LONG_WORD = re.compile(
    r"(?<![A-Za-z0-9_+/.:=?&%-])[A-Za-z0-9_+/-]{24,}+(?:\.[\w-]{6,}+){0,3}+={0,2}(?!\.[a-z])"
)
# A provider's mark and a long tail. A hash has no mark, and a path has no such tail.
_MARKED = re.compile(
    r"(?![0-9a-f]+$)(?!sha)[a-z]{2,8}+(?:[_-][a-z]{2,8}(?=[_-]))?[_-]?(?=(?:[a-z]*+\d){4})[a-z0-9]{20,}"
)
# Spares most texts the slower search for commands.
_COMMAND_STEMS = re.compile(r"://| -|--|bearer |basic |cookie: |authorization: |ied by|:aa| \| ")
# The share of neighbours that differ in class: about 0.6 in random text, and 0.3 in CamelCase.
_RANDOMNESS = 0.45


def find_tokens(scan: Scan) -> Iterator[Span]:
    yield from (token.span() for token in _ISSUED.finditer(scan.plain))
    if _COMMAND_STEMS.search(scan.lower):
        yield from (found.span(found.lastindex or 0) for found in _IN_COMMAND.finditer(scan.plain))
    yield from (word.span() for word in _LONG_WORD.finditer(scan.plain) if _is_key(word[0]))


def _is_key(word: str) -> bool:
    """Hashes and ids keep to one letter case, so without a mark they do not count."""
    if _MARKED.fullmatch(word):
        return True
    classes = [0 if sign.isdigit() else 1 if sign.islower() else 2 for sign in word if sign.isalnum()]
    changes = sum(left != right for left, right in pairwise(classes))
    return len(set(classes)) == 3 and changes >= _RANDOMNESS * len(word)
