"""What the core asks its host to do. State is committed before any of these is carried out."""

from dataclasses import field
from typing import TypeAlias

from omadigest.core.question import Question
from omadigest.core.records.arrival import Notification
from omadigest.core.records.base import Instant, record
from omadigest.core.records.item import Origin
from omadigest.core.records.vocabulary import Mode
from omadigest.core.settings.model import ModelSettings


@record
class SendAlert:
    """Show a native alert, then tell `Broker.alert_sent` how that went."""

    id: str
    at: Instant
    title: str = field(repr=False)
    body: str = field(repr=False)
    sources: tuple[str, ...]
    entry: str | None
    """What its buttons act on. None for the alert that counts the rest."""
    subject_id: str = ""
    """It takes the place of an alert on the same subject that is still on screen."""
    critical: bool = False
    may_link: bool = True
    """False if it rests on a mail's display name, which anybody can forge."""


@record
class Announce:
    """Say that a scheduled or return digest is ready."""

    digest: str
    title: str
    body: str = field(repr=False)


@record
class PassThrough:
    """Show a transient copy of a popup that was held back. Its text is raw, and is never stored."""

    origin: Origin
    notification: Notification
    live: str
    """A `Live` kind, or "listed" for an app or person that the user always lets through."""


@record
class TakeDown:
    """Close a popup that got past the hold. Its text is raw, and is never stored."""

    notification: Notification


@record
class AskModel:
    """Put the question to the model, then call `Broker.judged` or `Broker.judge_failed`."""

    review: str
    settings: ModelSettings
    """Those that its audience was taken from. It may go to no other model."""
    question: Question


@record
class ReviewEnded:
    """Any work still going on for this review can stop."""

    review: str
    digest: str | None


@record
class ModeChanged:
    """Hold popups back, or let them show again."""

    mode: Mode


Effect: TypeAlias = SendAlert | Announce | PassThrough | TakeDown | AskModel | ReviewEnded | ModeChanged


class Outbox:
    """The effects that the host has yet to take."""

    def __init__(self) -> None:
        self._effects: list[Effect] = []

    def __bool__(self) -> bool:
        return bool(self._effects)

    def add(self, effect: Effect) -> None:
        self._effects.append(effect)

    def discard(self, *kinds: type[Effect]) -> None:
        self._effects = [effect for effect in self._effects if not isinstance(effect, kinds)]

    def discard_copy(self, notification: Notification) -> None:
        self._effects = [
            effect
            for effect in self._effects
            if not (isinstance(effect, PassThrough) and effect.notification is notification)
        ]

    def take(self) -> list[Effect]:
        effects, self._effects = self._effects, []
        return effects
