"""What the spelling of a word says about whether it is a secret."""

import re

from omadigest.core.intake.secrets import folding
from omadigest.core.intake.secrets.wording import Wording

KEY_LENGTH = 16
_LONGEST = 200
_CASELESS_FROM = "\u0590"

_ORDINARY = re.compile(
    r"\w*://.*|[\w.+-]+@[\w-]+(?:\.[a-z]{2,})+|[~.]?/.*|[@#<\[$][\w./-]*[>\]]?|[\w./-]+/[\w.-]+[#!]\d+"
    r"|[A-Z][A-Z0-9]+-\d+(?:-\d+)?|v?[\d.:,/TZ+-]+[a-z]{0,7}|[\w.-]+\.[a-z]{2,7}|[a-z]+(?:_[a-z]+){2,}(?:_\d+)?"
    r"|[\w./-]+\.[a-z]{2,3}::\S+|test_\w+\[\S*\]"
)
_COMPOUND = re.compile(r"(?:[A-Z][a-z]+[-_.]){2,}[A-Z][a-z]+|\w+[!@#$%*]+\w+")


def is_prose(word: str, words: Wording) -> bool:
    return words.prose.fullmatch(folding.lower(word).rstrip("!")) is not None


def is_verb(word: str, words: Wording) -> bool:
    """It ends as participles and adverbs do."""
    return words.verb.fullmatch(word) is not None


def is_ordinary(word: str, words: Wording) -> bool:
    """An address, a path, a ticket, a version or the like."""
    return len(word) <= _LONGEST and bool(_ORDINARY.fullmatch(word) or words.not_a_password.fullmatch(word))


def is_unusual(word: str) -> bool:
    """It is not spelt as words are."""
    if min(word, default="") >= _CASELESS_FROM:
        return False
    letters = word.rstrip("!").replace("'", "").replace("-", "", 1)
    return not letters.isalpha() or not (letters[1:].islower() or letters.isupper())


def could_be_password(word: str, words: Wording) -> bool:
    return len(word) >= 4 and not (is_prose(word, words) or is_verb(word, words) or is_ordinary(word, words))


def looks_secret(word: str, words: Wording, *, is_password: bool) -> bool:
    if word.isalpha() or is_ordinary(word, words):
        return False
    if not (any(map(str.isdigit, word)) and any(map(str.isalpha, word))):
        return is_password and _COMPOUND.fullmatch(word) is not None
    if is_password or len(word) >= KEY_LENGTH:
        return True
    return len(word) >= 8 and not word.islower() and not word.isupper()
