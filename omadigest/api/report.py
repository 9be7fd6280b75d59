"""The attention report."""

from omadigest.api.base import Call, shape
from omadigest.api.rules import DraftView


@shape
class Volume:
    id: str
    """A date, an hour from 0 to 23, an app's id, or a hash for a person or a place."""
    received: int
    needed_you: int
    interruptions: int
    """OmaDigest's own alerts."""
    popups: int
    """The apps' own that were shown."""


@shape
class SourceVolume(Volume):
    name: str
    app: str
    """The label of a person's or a place's app."""
    counted: bool
    """Its text is not kept, so whether it needed the user is unknown."""


@shape
class NoisySource:
    id: str
    name: str
    app: str
    received: int
    label: str
    draft: DraftView
    """For `PreviewRule`."""


@shape
class WaitSpan:
    up_to_minutes: int | None
    count: int


@shape
class PersonWait:
    id: str
    name: str
    app: str
    count: int
    median_minutes: int


@shape
class WaitingView:
    answered: int
    median_minutes: int | None
    longest_minutes: int | None
    spans: list[WaitSpan]
    people: list[PersonWait]
    """Those who waited longest."""
    open: int
    oldest_open_minutes: int | None


@shape
class CorrectionEffects:
    made: int
    kept_out: int
    brought_in: int
    let_wait: int
    made_urgent: int


@shape
class ReportView:
    since: str
    received: int
    needed_you: int
    interruptions: int
    popups: int
    days: list[Volume]
    hours: list[Volume]
    apps: list[SourceVolume]
    people: list[SourceVolume]
    places: list[SourceVolume]
    noisy: list[NoisySource]
    waiting: WaitingView
    corrections: CorrectionEffects


@shape
class ReportCall(Call[ReportView]):
    days: int = 7
    """Today included."""
