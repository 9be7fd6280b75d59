"""A notification or report after it has been read."""

from dataclasses import field
from enum import StrEnum

from omadigest.core.records.assessment import Assessment, Guess, ItemFacts, Need
from omadigest.core.records.base import Instant, record
from omadigest.core.records.terminal import Terminal
from omadigest.core.records.vocabulary import AppKind, Cue, Intent, Privacy, Source, Urgency


@record
class Origin:
    """The app that a person would name. Whatever is derived from an item keeps its origin, for privacy."""

    app: str
    label: str
    kind: AppKind = AppKind.UNKNOWN
    via: str = ""
    """The browser, terminal or phone relay that carried it."""
    default: Privacy = Privacy.LOCAL
    source: Source = Source.NOTIFICATION
    site: str = ""
    """The host that a browser named."""
    entry: str = ""
    """The desktop entry of an app without a profile, by which a later profile may claim it."""
    shareable: bool = True
    """False for what may be a private messenger's, though it bears only its carrier's name."""

    def is_named(self, app: str) -> bool:
        return bool(app) and app in (self.app, self.via)


class Standing(StrEnum):
    PENDING = "pending"
    DELIVERED = "delivered"
    SEEN = "seen"
    MUTED = "muted"  # it is pending again if the rule goes


class ThingKind(StrEnum):
    INCIDENT = "incident"
    BUILD = "build"
    CHANGE = "change"
    PAYMENT = "payment"
    MEETING = "meeting"


class Stage(StrEnum):
    RAISED = "raised"  # triggered, failed, up for review or on the calendar
    TAKEN = "taken"  # acknowledged
    UPDATED = "updated"  # a meeting has changed, perhaps in its time
    MOVED = "moved"
    ENDED = "ended"  # resolved, passed, merged, paid or cancelled


@record
class Thing:
    """What a service tells of, as far as this one item names it. The words are folded."""

    kind: ThingKind
    stage: Stage
    service: str = field(default="", repr=False)
    number: str = field(default="", repr=False)
    """An incident's or a change's. A build has a new one each time, so this is its sort: "deploy"."""
    name: tuple[str, ...] = field(default=(), repr=False)
    """The telling words of its title."""
    more: tuple[str, ...] = field(default=(), repr=False)
    """Those of the rest."""
    starts: Instant | None = None


@record
class Tallied:
    """Where the report has counted an item, so that a later judgement can put that right."""

    row: str
    under: tuple[str, ...] = ()
    """The row's counts that its assessment has added to."""


@record
class Item:
    """A counted item has only its id, times, origin and urgency."""

    id: str
    at: Instant
    last_at: Instant
    """When it was last repeated or updated."""
    origin: Origin
    privacy: Privacy
    urgency: Urgency = Urgency.NORMAL

    # The text as it was shown, cleaned and masked.
    title: str = field(default="", repr=False)
    body: str = field(default="", repr=False)

    # The same text, taken apart by the app's layout.
    author: str = field(default="", repr=False)
    place: str = field(default="", repr=False)
    """The channel, room or repository as shown; empty for a direct message."""
    heading: str = field(default="", repr=False)
    """A mail's subject, an event's name or a plain popup's title; empty for chat and for boilerplate."""
    message: str = field(default="", repr=False)
    """What is left without author, place, heading and boilerplate."""

    # What it means.
    intent: Intent | None = None
    cues: frozenset[Cue] = frozenset()
    entities: tuple[str, ...] = field(default=(), repr=False)
    concern: tuple[str, ...] = field(default=(), repr=False)
    """The words for what has failed, is finished or is taken back."""
    link: str = field(default="", repr=False)
    event_at: Instant | None = None
    due: Instant | None = None
    """When what it asks has to be done by."""
    terminal: Terminal | None = None
    noise: bool = False
    promo: bool = False
    authority: bool = False
    """Whether critical urgency from this sender counts."""

    senses: tuple[str, ...] = ()
    """The classes of words that the patterns found in it."""

    # Whether it needs the user.
    facts: ItemFacts = ItemFacts()
    guess: Guess | None = None
    """None where fixed rules decide, as for a source's report."""
    assessment: Assessment = Assessment()

    # What it belongs with.
    conversation: str = field(default="", repr=False)
    """A key for its chat, unique across apps; empty outside chat."""
    topic: str = field(default="", repr=False)
    """A key for its specific title, unique across apps; empty if the title is generic."""
    thing: Thing | None = None
    opens_matter: bool = False
    """It asks something that no earlier message of its conversation did."""
    group: str | None = None
    subject: str = field(default="", repr=False)
    """The entity, thing, conversation or topic that its group is about. It outlasts the group."""

    # What has become of it.
    key: str = field(default="", repr=False)
    """A report's key, or a hash for the popup that a notification replaced."""
    repeats: int = 1
    standing: Standing = Standing.PENDING
    catch_up: bool = False
    """It came from history or a first poll, so it is no news to alert about."""
    shown: bool = False
    """The user saw its popup."""
    alerted: bool = False
    """An alert about it was attempted."""
    alerted_at: Instant | None = None
    rule: str | None = None
    repeat_of: str = ""
    """An earlier item with the very same text."""
    answered_by: str = ""
    """The later item that the learned reader took to settle it."""
    entry: str = ""
    """The id of the open entry that it took over, which its own entry then has."""
    tallied: Tallied | None = None

    @property
    def app(self) -> str:
        return self.origin.app

    @property
    def stage(self) -> Stage | None:
        return self.thing.stage if self.thing else None

    @property
    def is_critical(self) -> bool:
        return self.urgency is Urgency.CRITICAL and self.authority

    @property
    def is_trusted(self) -> bool:
        """Advertising and bait never need the user, and never settle anything that does."""
        return self.intent is not None and not self.promo and Cue.SUSPICIOUS not in self.cues

    @property
    def needs_user(self) -> bool:
        return self.assessment.need is not Need.NONE

    @property
    def matter(self) -> str:
        return self.facts.matter or self.id

    @property
    def settles(self) -> bool:
        """Whether it ends the matter that it carries on. Thanks with a new ask in them do not."""
        if not (self.guess and self.facts.follows and self.is_trusted) or self.guess.settles is None:
            return False
        return self.guess.settles > 0 and not self.needs_user
