"""The user's rules."""

from enum import StrEnum

from omadigest.core.records.base import Instant, record
from omadigest.core.records.vocabulary import Intent, Source, Urgency

DEFAULT_PRIORITY = 50


class RuleAction(StrEnum):
    IGNORE = "ignore"
    HOLD = "hold"
    DIGEST = "digest"
    NOTIFY = "notify"
    RAISE = "raise"
    SHOW = "show"


class Topic(StrEnum):
    BUILDS = "builds"
    TESTS = "tests"
    DEPLOYS = "deploys"
    PULL_REQUESTS = "pull-requests"
    TICKETS = "tickets"
    REMINDERS = "reminders"
    SOFTWARE_UPDATES = "software-updates"


class Weekday(StrEnum):
    MON = "mon"
    TUE = "tue"
    WED = "wed"
    THU = "thu"
    FRI = "fri"
    SAT = "sat"
    SUN = "sun"


@record
class Match:
    """An item matches if each field that is given has a value that fits."""

    apps: tuple[str, ...] = ()
    sources: tuple[Source, ...] = ()
    intents: tuple[Intent, ...] = ()
    urgencies: tuple[Urgency, ...] = ()
    entities: tuple[str, ...] = ()
    terms: tuple[str, ...] = ()
    all_terms: tuple[str, ...] = ()
    """Unlike in the other fields, every one of these must fit."""
    people: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    services: tuple[str, ...] = ()
    """By whichever route: as an app, as a bot in a chat, or by mail."""
    topics: tuple[Topic, ...] = ()
    direct: bool | None = None
    mentions_me: bool | None = None
    bots: bool | None = None
    bulk: bool | None = None


@record
class Period:
    """Part of every week, in the user's zone."""

    days: tuple[Weekday, ...] = ()
    hours: str = ""
    """Such as "18:00-08:00". Past midnight, they belong to the day on which they began."""
    outside: bool = False
    """It is the rest of the week that is meant."""


@record
class Scope:
    """Which notifications are meant."""

    match: Match = Match()
    also: tuple[Match, ...] = ()
    """Any of these will do in place of `match`."""
    unless: tuple[Match, ...] = ()
    when: Period | None = None
    until: Instant | None = None

    @property
    def alternatives(self) -> tuple[Match, ...]:
        return (self.match, *self.also)

    def has_ended(self, now: Instant) -> bool:
        return self.until is not None and self.until <= now


@record
class Rule(Scope):
    id: str
    name: str
    action: RuleAction
    priority: int = DEFAULT_PRIORITY
    template: str | None = None
    enabled: bool = True
