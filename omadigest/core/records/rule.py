"""The user's rules."""

from enum import StrEnum

from omadigest.core.records.base import record
from omadigest.core.records.vocabulary import Intent, Source, Urgency

DEFAULT_PRIORITY = 50


class RuleAction(StrEnum):
    IGNORE = "ignore"
    HOLD = "hold"
    DIGEST = "digest"
    NOTIFY = "notify"


@record
class Match:
    """An item matches if each field that is given has a value that fits."""

    apps: tuple[str, ...] = ()
    sources: tuple[Source, ...] = ()
    intents: tuple[Intent, ...] = ()
    urgencies: tuple[Urgency, ...] = ()
    entities: tuple[str, ...] = ()
    terms: tuple[str, ...] = ()


@record
class Rule:
    id: str
    name: str
    action: RuleAction
    match: Match
    priority: int = DEFAULT_PRIORITY
    template: str | None = None
    enabled: bool = True
