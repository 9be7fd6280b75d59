"""Counters and marks that must survive a restart."""

from dataclasses import field

from omadigest.core.records.base import Instant, record
from omadigest.core.records.busy import Busy
from omadigest.core.records.item import Origin
from omadigest.core.records.vocabulary import Mode, Privacy, Trigger


@record
class Consent:
    """An app that may carry private messages, and for which the user has set no mode."""

    origin: Origin
    asking: bool
    inherited: Privacy | None = None
    """Its default at the upgrade that found its text stored. While that is its default, the text is kept."""


@record
class Leap:
    """The clock jumped so far that it may be wrong."""

    left: Instant
    landed: Instant


@record
class Progress:
    mode: Mode = Mode.OBSERVE
    mode_since: Instant = 0
    mode_until: Instant | None = None
    mode_before: Mode = Mode.OBSERVE
    """What a timed focus gives way to."""
    busy: tuple[Busy, ...] = ()
    """Why the mode is on, if it started by itself."""
    declined: tuple[Busy, ...] = ()
    """The causes whose quiet the user ended by hand."""
    away_since: Instant | None = None
    """When the user's own do-not-disturb began."""
    returning_from: Instant | None = None
    """A return digest is owed, for the absence that began then."""
    scheduled_until: Instant | None = None
    """Scheduled times up to here have been served."""
    owed: Trigger | None = None
    """The scheduled or return digest that a model is working on, so that it outlasts the daemon."""
    owed_away: float = 0
    last_review: Instant = 0
    reviews: int = 0
    """Automatic reviews on the UTC day of the last one."""
    heard_until: Instant = 0
    """Whatever a server's history has from before this was already heard, or was forgotten on purpose."""
    forgotten_at: Instant | None = None
    leap: Leap | None = None
    assessed_with: str = ""
    """A hash of what the stored assessments depend on, beside the items themselves."""
    older_asked_at: Instant = 0
    """When the week's digest of older entries was last due."""
    welcomed: bool = False
    quiet_explained: bool = False
    closing_offered: bool = False
    ruled_with: str = ""
    """A hash of the rules that the stored items are under."""
    consents: tuple[Consent, ...] = ()
    textless: tuple[str, ...] | None = None
    """A hash of each setting that keeps no text, to notice a new one. None until this version first runs."""

    def in_order(self, time: Instant) -> Instant:
        """While a leap back is in doubt, what arrives is still ordered after what came before."""
        return max(time, time + self.leap.left - self.leap.landed) if self.leap else time


@record
class DayTotals:
    received: int = 0
    digested: int = 0
    interrupted: int = 0


@record
class Tally:
    """What one author sent to one place in one hour. It outlasts the items that it counts."""

    id: str
    at: Instant
    """The start of its hour, by the user's clock."""
    origin: Origin
    author: str = field(default="", repr=False)
    place: str = field(default="", repr=False)
    received: int = 0
    popups: int = 0
    """Shown while nothing was held back."""

    # These tell something of the words, so a counted app has none.
    passed: int = 0
    """Popups shown through a quiet mode."""
    needed: int = 0
    alerts: int = 0
    kept_out: int = 0
    brought_in: int = 0
    let_wait: int = 0
    made_urgent: int = 0


@record
class Wait:
    """From a person's ask until the user dealt with it."""

    id: str
    """The ask's."""
    asked_at: Instant
    at: Instant
    origin: Origin
    author: str = field(repr=False)
