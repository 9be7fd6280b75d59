"""What `replay`, `demo` and `eval` give. They need no daemon, so they have no methods."""

from omadigest.api.base import shape
from omadigest.api.digests import DigestView
from omadigest.api.entries import EntryView


@shape
class Metrics:
    items: int
    groups: int
    correlated_share: float
    interruptions: int
    interruption_rate: float
    missed_critical: int
    model_calls: int
    model_calls_without_evidence: int


@shape
class AlertView:
    at: str
    title: str
    sources: list[str]


@shape
class ReplayView:
    metrics: Metrics
    digests: list[DigestView]
    alerts: list[AlertView]
    open: list[EntryView]
    """What still needs the user just after the last line."""
    shown: list[str]
    """The lines that passed through a quiet mode."""


@shape
class TrialEntry:
    headline: str
    detail: str
    by_model: bool


@shape
class TrialView:
    name: str
    steps: list[str]
    corrections: list[str]
    fallback: str
    entries: list[TrialEntry]
    faults: list[str]
    seconds: float


@shape
class EvaluationView:
    model: str
    scenarios: list[TrialView]
