"""What a judge is shown, and what it may answer."""

from dataclasses import field
from datetime import tzinfo
from typing import TypeAlias

from omadigest.core.records.base import Instant, record
from omadigest.core.records.episode import Episode
from omadigest.core.records.item import Item
from omadigest.core.records.template import Template
from omadigest.core.records.vocabulary import Intent, Trigger


@record
class Evidence:
    """The pending items of one group, oldest first."""

    group: str
    items: tuple[Item, ...]
    earlier: tuple[Episode, ...] = ()
    """What memory has on the subject, where the broker looked it up."""
    revisits: int = 0
    """How often it has been held."""
    wanted: bool = False
    """A rule asks for it, so it earns an entry."""


@record
class Brief:
    now: Instant
    zone: tzinfo
    trigger: Trigger
    evidence: tuple[Evidence, ...]
    templates: tuple[Template, ...]
    """Those that may be used, best fit first."""
    digest_only: bool = False
    """A hold or an alert would be refused."""

    def by_subject(self) -> dict[str, list[Evidence]]:
        grouped: dict[str, list[Evidence]] = {}
        for evidence in self.evidence:
            grouped.setdefault(evidence.items[0].subject, []).append(evidence)
        return grouped


@record
class DraftEntry:
    section: str
    headline: str = field(repr=False)
    detail: str = field(repr=False)
    intent: Intent
    needs_you: bool
    sources: tuple[str, ...]
    recalled: tuple[str, ...] = ()
    """Ids of the episodes and spans that it draws on."""
    by_model: bool = False


@record
class DigestProposal:
    """Evidence that no entry cites is rolled up under rest."""

    template: str
    entries: tuple[DraftEntry, ...]


@record
class HoldProposal:
    sources: tuple[str, ...]
    wake_at: Instant
    reason: str = field(repr=False)
    on_news: bool = True
    on_change: bool = True


@record
class AlertProposal:
    headline: str = field(repr=False)
    detail: str = field(repr=False)
    sources: tuple[str, ...]
    by_model: bool = False


Proposal: TypeAlias = DigestProposal | HoldProposal | AlertProposal
