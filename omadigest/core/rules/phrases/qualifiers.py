"""Finds the filler that narrows a rule which hides. To leave it out would hide more than was asked."""

import re
from collections.abc import Sequence
from itertools import takewhile

from omadigest.core.records.rule import Topic
from omadigest.core.records.vocabulary import Intent
from omadigest.core.rules.phrases.tokens import Names
from omadigest.core.rules.phrases.vocabulary import SILENT, VALUES, Role, Token

_NOUNS = VALUES | {Role.ANYTHING, Role.UNKNOWN, Role.ROOM}
# All reminders are the user's own, and all updates are new.
_WORK = (frozenset(Topic) - {Topic.REMINDERS, Topic.SOFTWARE_UPDATES}) | {Intent.FAILURE}


def doubt_qualifiers(tokens: Sequence[Token], subject: Sequence[Token], names: Names) -> None:
    """Only in the subject: a word that is dropped from an exception spares more, which is safe."""
    patterns = names.vocabulary.grammar["qualifiers"]
    for at, token in enumerate(tokens):
        if token.role is not Role.FILLER or token.in_passing:
            continue
        before = [each for each in tokens[:at] if each.role is not Role.FILLER][-1:]
        after = [each for each in tokens[at:] if each.role not in SILENT]
        nouns = list(takewhile(lambda each: each.role in _NOUNS, after))
        if not any(each in subject for each in nouns or before or after[:1]):
            continue
        fits = {
            "anywhere": True,
            "of_work": any(_is_work(each, names) for each in nouns or subject),
            "of_rooms": any(each.role is Role.ROOM or each.values == ("direct=no",) for each in nouns),
            "after_a_noun": any(each.role in (Role.ANYTHING, Role.KIND, Role.APP) for each in before),
            "after_an_app": any(each.role is Role.APP for each in before),
        }
        token.doubted |= any(
            fits[place] and re.fullmatch(words, token.phrase) for place, words in patterns.items()
        )


def _is_work(token: Token, names: Names) -> bool:
    """A ticket lives on and brings many notifications, whereas a new message is just a message."""
    if token.role is Role.APP:
        sense = names.vocabulary.senses.get(token.phrase.rpartition(" ")[2])
        return sense is not None and sense.role is Role.TOPIC
    is_sort = token.role in (Role.TOPIC, Role.INTENT) and not _WORK.isdisjoint(token.values)
    return is_sort or token.role is Role.UNKNOWN
