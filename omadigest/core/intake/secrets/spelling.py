"""What the spelling of a word says about whether it is a secret."""

import re

from omadigest.core.intake.secrets.scan import PROSE

KEY_LENGTH = 16
_LONGEST = 200

_VERB = re.compile(
    r"[A-Za-z][a-z]{2,}(?:ed|ing|ad[ao]|id[ao]|iert)|ge[a-z]+t|[a-z]+(?:al|ab|nt|ite|ad|ul|ar|ck|te|ep)ly"
)
_ORDINARY = re.compile(
    r"\w*://.*|[\w.+-]+@[\w-]+(?:\.[a-z]{2,})+|[~.]?/.*|[@#<\[$][\w./-]*[>\]]?|[\w./-]+/[\w.-]+[#!]\d+"
    r"|[A-Z][A-Z0-9]+-\d+(?:-\d+)?|v?[\d.:,/TZ+-]+[a-z]{0,7}|[\w.-]+\.[a-z]{2,7}|[a-z]+(?:_[a-z]+){2,}(?:_\d+)?"
    r"|(?i:oauth|sha|ed|rsa|base|utf|argon|pbkdf|wpa)-?\d+\w{0,2}|(?i:1password)"
)
_COMPOUND = re.compile(r"(?:[A-Z][a-z]+[-_.]){2,}[A-Z][a-z]+|\w+[!@#$%*]+\w+")


def is_prose(word: str) -> bool:
    return PROSE.fullmatch(word.lower().rstrip("!")) is not None


def is_verb(word: str) -> bool:
    """It ends as participles and adverbs do."""
    return _VERB.fullmatch(word) is not None


def is_ordinary(word: str) -> bool:
    """An address, a path, a ticket, a version or the like."""
    return len(word) <= _LONGEST and _ORDINARY.fullmatch(word) is not None


def is_unusual(word: str) -> bool:
    """It is not spelt as words are."""
    letters = word.rstrip("!").replace("'", "").replace("-", "", 1)
    return not letters.isalpha() or not (letters[1:].islower() or letters.isupper())


def could_be_password(word: str) -> bool:
    return len(word) >= 4 and not (is_prose(word) or is_verb(word) or is_ordinary(word))


def looks_secret(word: str, *, is_password: bool) -> bool:
    if word.isalpha() or is_ordinary(word):
        return False
    if not (any(map(str.isdigit, word)) and any(map(str.isalpha, word))):
        return is_password and _COMPOUND.fullmatch(word) is not None
    if is_password or len(word) >= KEY_LENGTH:
        return True
    return len(word) >= 8 and not word.islower() and not word.isupper()
