"""The phrases that a rule can be made of, and what each one does in a sentence."""

import re
from collections.abc import Iterator, Mapping
from enum import StrEnum
from itertools import product
from typing import Any, Self

from omadigest.core.records.base import record


class Role(StrEnum):
    # What to do
    MUTE = "mute"
    UNDO = "undo"
    HOLD = "hold"
    LATER = "later"
    DIGEST = "digest"
    TEMPLATE = "template"
    ALERT = "alert"
    NOW = "now"
    MISS = "miss"
    SHOW = "show"
    WISH = "wish"  # a verb that chooses no action, but can be negated: "want", "send"
    # To what. The first six are the fields of a match.
    APP = "apps"
    SOURCE = "sources"
    INTENT = "intents"
    URGENCY = "urgencies"
    ENTITY = "entities"
    TERM = "terms"
    KIND = "kinds"
    ROUGHLY = "roughly"
    SUBJECT = "subjects"
    # Grammar
    NOT = "not"
    NON = "non"
    ONLY = "only"
    UNLESS = "unless"
    BUT = "but"
    EVEN = "even"
    AND = "and"
    OR = "or"
    PAUSE = "pause"
    FROM = "from"
    SAYS = "says"
    ABOUT = "about"
    PRIORITY = "priority"
    ANYTHING = "anything"
    FILLER = "filler"
    # Reported to the user
    UNREAD = "unread"
    UNKNOWN = "unknown"


FIELDS = frozenset({Role.APP, Role.SOURCE, Role.INTENT, Role.URGENCY, Role.ENTITY, Role.TERM})
VALUES = FIELDS | {Role.KIND, Role.ROUGHLY}
VERBS = frozenset(
    {Role.MUTE, Role.UNDO, Role.HOLD, Role.LATER, Role.DIGEST, Role.TEMPLATE}
    | {Role.ALERT, Role.NOW, Role.MISS, Role.SHOW}
)
JOINS = frozenset({Role.AND, Role.OR, Role.PAUSE})
LINKS = frozenset({Role.FILLER, Role.ANYTHING, Role.FROM, Role.SAYS, Role.ABOUT})


@record
class RuleWord:
    role: Role
    values: tuple[str, ...] = ()


@record
class Hiding:
    """The phrases that matter to a rule that hides. `phrases.toml` explains each."""

    courtesies: frozenset[str]
    anywhere: frozenset[str]
    after_kinds: frozenset[str]
    after_urgencies: frozenset[str]
    links: frozenset[str]
    openers: frozenset[str]
    in_conditions: frozenset[str]
    before_verbs: frozenset[str]
    lead_in: frozenset[str]
    first_names: frozenset[str]
    narrow: frozenset[str]
    mixed_apps: frozenset[str]


@record
class Vocabulary:
    senses: Mapping[str, RuleWord]
    ordinary: frozenset[str]
    """Names of apps that are also plain words."""
    hiding: Hiding

    @classmethod
    def parse(cls, document: Mapping[str, Any]) -> Self:
        senses: dict[str, RuleWord] = {}
        for table in document.keys() - {"ordinary", "hiding"}:
            for key, patterns in document[table].items():
                sense = (
                    RuleWord(role=Role(key))
                    if table == "roles"
                    else RuleWord(role=Role(table), values=tuple(key.split()))
                )
                for phrase in (phrase for pattern in patterns for phrase in _spelt_out(pattern)):
                    if senses.setdefault(phrase, sense) != sense:
                        raise ValueError(f'"{phrase}" has two meanings')
        hiding = {
            key: frozenset(phrase for pattern in patterns for phrase in _spelt_out(pattern))
            for key, patterns in document["hiding"].items()
        }
        return cls(senses=senses, ordinary=frozenset(document["ordinary"]), hiding=Hiding(**hiding))


def _spelt_out(pattern: str) -> Iterator[str]:
    for parts in product(*(part.split("|") for part in re.split(r"[()]", pattern))):
        yield " ".join("".join(parts).split())
