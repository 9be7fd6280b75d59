"""The phrases that a rule can be made of, and what each one does in a sentence."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import product
from typing import Any, Self

from omadigest.core.records.base import record
from omadigest.core.records.rule import Period


class Role(StrEnum):
    """`phrases.toml` has the words of each."""

    # What to do
    MUTE = "mute"
    UNDO = "undo"
    SPARE = "spare"  # a negated mute or hold
    HOLD = "hold"
    LATER = "later"
    DIGEST = "digest"
    TEMPLATE = "template"
    ALERT = "alert"
    PING = "ping"  # an alert that is about the interruption, not about knowing
    NOW = "now"
    MISS = "miss"
    SHOW = "show"
    THROUGH = "through"
    QUIET = "quiet"  # "in focus mode"
    RAISE = "raise"
    WISH = "wish"  # a verb that chooses no action, but can be negated: "want", "send"
    FINE = "fine"
    GRIPE = "gripe"
    # To what
    APP = "apps"
    SOURCE = "sources"
    INTENT = "intents"
    URGENCY = "urgencies"
    ENTITY = "entities"
    TERM = "terms"
    PERSON = "people"
    PLACE = "places"
    SERVICE = "services"
    TOPIC = "topics"
    FLAG = "flags"
    KIND = "kinds"
    ROUGHLY = "roughly"
    TIME = "time"
    # Grammar
    NOT = "not"
    NON = "non"
    ONLY = "only"
    UNLESS = "unless"
    BUT = "but"
    EVEN = "even"
    AND = "and"
    OR = "or"
    COMMA = "comma"
    STOP = "stop"
    BECAUSE = "because"
    IF = "if"
    FROM = "from"
    IN = "in"
    SAYS = "says"
    ABOUT = "about"
    PRIORITY = "priority"
    ANYTHING = "anything"
    REST = "rest"
    PRONOUN = "pronoun"
    SELF = "self"
    BE = "be"
    ROOM = "room"
    RELATION = "relation"
    FILLER = "filler"
    PARTICLE = "particle"  # filler, unless the grammar finds it a job: "push it down"
    ASIDE = "aside"  # left out of the rule, which it does not limit
    # Reported to the user
    CANNOT = "cannot"
    UNREAD = "unread"
    UNKNOWN = "unknown"
    NAME = "name"  # unknown, and with a capital letter


VALUES = frozenset(
    {Role.APP, Role.SOURCE, Role.INTENT, Role.URGENCY, Role.ENTITY, Role.TERM, Role.PERSON, Role.PLACE}
    | {Role.SERVICE, Role.TOPIC, Role.FLAG, Role.KIND, Role.ROUGHLY}
)
VERBS = frozenset(
    {
        Role.MUTE,
        Role.UNDO,
        Role.SPARE,
        Role.HOLD,
        Role.LATER,
        Role.DIGEST,
        Role.TEMPLATE,
        Role.ALERT,
        Role.PING,
    }
    | {Role.NOW, Role.MISS, Role.SHOW, Role.THROUGH, Role.RAISE}
)
SILENT = frozenset({Role.FILLER, Role.ASIDE})
JOINS = frozenset({Role.AND, Role.OR, Role.COMMA})
STRANGE = frozenset({Role.UNKNOWN, Role.NAME, Role.UNREAD, Role.RELATION})


@dataclass(slots=True, eq=False)
class Token:
    """The grammar changes the role, as it learns what the phrase does in its sentence."""

    start: int
    end: int
    text: str
    phrase: str
    """As the vocabulary spells it."""
    role: Role
    values: tuple[str, ...] = ()
    when: Period | None = None
    until: float | None = None
    in_passing: bool = False
    """It is part of a reason, which is left out of the rule and limits nothing."""
    doubted: bool = False
    """It may be a limit, and the rule does not have it."""


@record
class RuleWord:
    role: Role
    values: tuple[str, ...] = ()


@record
class Vocabulary:
    senses: Mapping[str, RuleWord]
    words: frozenset[str]
    """Those that the phrases are made of."""
    ordinary: frozenset[str]
    """Names of apps and people that are also plain words."""
    short_forms: Mapping[str, str]
    narrow: Mapping[str, tuple[str, ...]]
    """For a phrase that names only a part of its intent, the terms that pick that part."""
    grammar: Mapping[str, Any]

    @classmethod
    def parse(cls, document: Mapping[str, Any], grammar: Mapping[str, Any]) -> Self:
        senses: dict[str, RuleWord] = {}
        for table in document.keys() - {"ordinary", "short_forms", "narrow"}:
            for key, patterns in document[table].items():
                sense = (
                    RuleWord(role=Role(key))
                    if table == "roles"
                    else RuleWord(role=Role(table), values=tuple(key.split(", ")))
                )
                for phrase in _spelt_out(patterns):
                    if senses.setdefault(phrase, sense) != sense:
                        raise ValueError(f'"{phrase}" has two meanings')
        narrow = {
            phrase: tuple(terms.split(", "))
            for terms, patterns in document["narrow"].items()
            for phrase in _spelt_out(patterns)
        }
        return cls(
            senses=senses,
            words=frozenset(" ".join([*senses, *grammar["time_words"]]).split()),
            ordinary=frozenset(document["ordinary"]),
            short_forms=document["short_forms"],
            narrow=narrow,
            grammar=grammar,
        )


def _spelt_out(patterns: list[str]) -> Iterator[str]:
    for pattern in patterns:
        for parts in product(*(part.split("|") for part in re.split(r"[()]", pattern))):
            yield " ".join("".join(parts).split())
