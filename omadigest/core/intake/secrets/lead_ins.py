"""Secrets that come in a message of their own, after one such as "here is the password:"."""

import re
from collections.abc import Iterable
from dataclasses import replace
from enum import Enum, auto
from heapq import nlargest
from typing import Self, TypeAlias

from omadigest.core import limits
from omadigest.core.intake.secrets import spelling
from omadigest.core.intake.secrets.codes import code_names
from omadigest.core.intake.secrets.scan import Scan, Span
from omadigest.core.intake.secrets.wording import Wording
from omadigest.core.records.base import Instant, record
from omadigest.core.records.item import Item
from omadigest.core.text.links import MASK

Speaker: TypeAlias = tuple[str, str]
"""An app and an author."""


_WORD = re.compile(r"\S+")
_PUNCTUATION = "\"'`*().,;:?"
_GROUPS = re.compile(r"(?=.*\d)[A-Z0-9]{1,8}(?:[ -][A-Z0-9]{1,8}){0,7}")
_SENTENCE_END = re.compile(r"[.!?。] |\n")
_LAST_WORDS = 160
_LONGEST_PHRASE = 24
_USUAL_PHRASE = 4
_LONGEST_FUNCTION_WORD = 6
_SHORTEST = 4


class _Due(Enum):
    PASSWORD = auto()
    CODE_OR_KEY = auto()


@record
class _LeadIn:
    at: Instant
    due: _Due
    answer: int | None = None
    """The hash of the message that gave the secret, since an app may show it again."""


class LeadIns:
    """Who has lately announced a secret. Only hashes are kept, so there is nothing to erase."""

    def __init__(self) -> None:
        self._open: dict[int, _LeadIn] = {}

    @classmethod
    def left_by(cls, items: Iterable[Item], words: Wording) -> Self:
        """The daemon may restart between a lead-in and its secret."""
        lead_ins = cls()
        for item in reversed(nlargest(limits.LEAD_INS, items, key=lambda item: item.last_at)):
            lead_ins.note((item.app, item.author or item.title), item.message, item.last_at, words)
        return lead_ins

    def note(self, speaker: Speaker, masked: str, at: Instant, words: Wording) -> None:
        if due := _announced(Scan(masked[-_LAST_WORDS:].rstrip(), words)):
            self._open.pop(hash(speaker), None)
            self._open[hash(speaker)] = _LeadIn(at=at, due=due)
            if len(self._open) > limits.LEAD_INS:
                del self._open[next(iter(self._open))]

    def secrets(self, speaker: Speaker, message: str, at: Instant, words: Wording) -> list[str]:
        """An ordinary reply leaves the lead-in open. Once it is answered, only odd words are masked."""
        lead_in = self._open.get(hash(speaker))
        if lead_in is None or abs(at - lead_in.at) > limits.LEAD_IN_AGE:
            return []
        scan = Scan(message, words)
        if lead_in.answer in (None, hash(message)) and _is_all_secret(scan, lead_in.due):
            self._open[hash(speaker)] = replace(lead_in, answer=hash(message))
            return [message]
        return [message[start:end] for start, end in _odd_words(scan)]


def _announced(scan: Scan) -> _Due | None:
    words = scan.words
    is_left_open = scan.before(words.left_open, len(scan.lower), 16)
    if scan.lower.endswith("?"):
        return None
    is_clear = is_left_open or words.lead_in.search(scan.lower) is not None
    if not (is_clear or len(scan.lower.split()) <= 2):
        return None
    start = scan.lower.rfind(MASK) + 1
    names = [
        name
        for name in words.password_or_key.finditer(scan.lower, start)
        if not words.another_thing.match(scan.lower, name.end())
    ]
    if any(name["password"] and (is_clear or name.end() == len(scan.lower)) for name in names):
        return _Due.PASSWORD
    return _Due.CODE_OR_KEY if names or any(name.start() >= start for name in code_names(scan)) else None


def _is_all_secret(scan: Scan, due: _Due) -> bool:
    words, text = scan.words, scan.plain.strip(_PUNCTUATION)
    parts = text.split()
    if len(text) < 3 or len(parts) > _LONGEST_PHRASE or not any(map(str.isalnum, text)):
        return False
    if _GROUPS.fullmatch(text):
        return due is _Due.PASSWORD or not words.ticket.fullmatch(text)
    if due is _Due.CODE_OR_KEY:
        is_random = text.isupper() or len(text) >= spelling.KEY_LENGTH
        if not (len(parts) == 1 and text.isascii() and text.replace("-", "").isalnum() and is_random):
            return False
    if len(parts) == 1 and text.isascii() and spelling.is_unusual(text) and "'" not in text:
        return "://" not in text and not words.reply.fullmatch(text.lower())
    is_sentence = scan.plain.endswith("?") or ", " in text or _SENTENCE_END.search(text)
    if is_sentence or words.reply.search(scan.lower):
        return False
    if len(parts) >= _USUAL_PHRASE:
        # Any word may be drawn for a passphrase, but a sentence cannot do without short ones.
        return all(len(word[0]) > _LONGEST_FUNCTION_WORD for word in words.prose.finditer(scan.lower))
    has_verb = len(parts) > 1 and any(spelling.is_verb(part, words) for part in parts)
    return not has_verb and not words.prose.search(scan.lower)


def _odd_words(scan: Scan) -> list[Span]:
    spans = []
    for match in _WORD.finditer(scan.plain, 0, _LAST_WORDS):
        word = match[0].strip(_PUNCTUATION)
        start = match.start() + match[0].find(word)
        if len(word) < _SHORTEST or scan.words.measure.fullmatch(word):
            continue
        if word.isdigit():
            is_odd = not scan.follows(scan.words.label_before, start) and match.end() == len(scan.plain)
            is_odd = is_odd and scan.before(scan.words.opens_a_clause, start, 16)
        else:
            is_odd = word.isascii() and spelling.looks_secret(word, scan.words, is_password=True)
        if is_odd and not scan.before(scan.words.referred_to, start, 9):
            spans.append((start, start + len(word)))
    return spans
