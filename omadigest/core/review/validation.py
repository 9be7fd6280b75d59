"""Checks a judge's proposal. Whatever fails here is not executed, and its evidence stays pending."""

from collections.abc import Container, Sequence
from dataclasses import replace

from omadigest.api.errors import OmaDigestError
from omadigest.core import limits
from omadigest.core.alerts import grounds
from omadigest.core.alerts.alerts import Alerts
from omadigest.core.records.base import Instant
from omadigest.core.records.item import Item
from omadigest.core.records.proposal import AlertProposal, Brief, DigestProposal, HoldProposal
from omadigest.core.records.rule import RuleAction
from omadigest.core.records.vocabulary import Trigger
from omadigest.core.review.watches import Watches, upcoming_event
from omadigest.core.rules.rulebook import Rulebook
from omadigest.core.templates.sections import section_for


class RefusedError(OmaDigestError):
    """Its message goes into the ledger, so it never quotes the proposal."""


class _Citations:
    """Hands out each group once, and whole."""

    def __init__(self, brief: Brief) -> None:
        self._groups = {item.id: evidence for evidence in brief.evidence for item in evidence.items}
        self._used: set[str] = set()

    def take(self, sources: Sequence[str]) -> list[Item]:
        if not sources:
            raise RefusedError("It cited no current item.")
        if any(source not in self._groups for source in sources):
            raise RefusedError("It cited an unknown source.")
        groups = {self._groups[source].group: self._groups[source] for source in sources}
        if len(set(sources)) < len(sources) or not self._used.isdisjoint(groups):
            raise RefusedError("It cited a source twice, or split a group.")
        self._used.update(groups)
        return [item for evidence in groups.values() for item in evidence.items]


def _ids(items: Sequence[Item]) -> tuple[str, ...]:
    return tuple(item.id for item in items)


def _check_text(headline: str, detail: str) -> None:
    if not headline.strip():
        raise RefusedError("It wrote an empty headline.")
    if len(headline) > limits.HEADLINE_LENGTH or len(detail) > limits.DETAIL_LENGTH:
        raise RefusedError(
            f"It wrote a headline over {limits.HEADLINE_LENGTH} characters, "
            f"or a detail over {limits.DETAIL_LENGTH}."
        )


def checked_digest(proposal: DigestProposal, brief: Brief, recalled: Container[str]) -> DigestProposal:
    """The proposal with whole groups, and each entry in one of the template's sections."""
    template = next((template for template in brief.templates if template.id == proposal.template), None)
    if template is None:
        raise RefusedError("It chose a template that is not available.")
    citations, titles = _Citations(brief), {section.title for section in template.sections}
    entries = []
    for entry in proposal.entries:
        _check_text(entry.headline, entry.detail)
        if any(node not in recalled for node in entry.recalled):
            raise RefusedError("It cited a memory that it was not shown.")
        section = entry.section
        if section not in titles:
            section = section_for(template, intent=entry.intent, needs_you=entry.needs_you, recalled=False)
        entries.append(replace(entry, section=section, sources=_ids(citations.take(entry.sources))))
    return replace(proposal, entries=tuple(entries))


def checked_hold(
    proposal: HoldProposal, brief: Brief, rulebook: Rulebook, watches: Watches, now: Instant
) -> HoldProposal:
    if brief.digest_only:
        raise RefusedError("It proposed a hold where only a digest is allowed.")
    items = _Citations(brief).take(proposal.sources)
    if len(proposal.reason) > limits.SUMMARY_LENGTH:
        raise RefusedError(f"It wrote a reason over {limits.SUMMARY_LENGTH} characters.")
    if not proposal.wake_at <= now + limits.WATCH_AHEAD:
        raise RefusedError("It asked to wait for more than 24 hours.")
    for item in items:
        starts = upcoming_event(item, now)
        is_near = starts is not None and starts - now <= limits.EVENT_PREP
        if (is_near or item.is_critical) and not rulebook.is_ruled(item, RuleAction.HOLD):
            raise RefusedError("It proposed to hold something critical, or an event that is about to start.")
    known = [watches.hold_on(subject) for subject in {item.subject for item in items}]
    if any(watch and watch.revisits + 1 >= limits.WATCH_REVISITS for watch in known):
        raise RefusedError("It proposed to hold something whose watch has run out.")
    if len(watches.table) + known.count(None) > limits.WATCHES:
        raise RefusedError("No watch is left.")
    return replace(proposal, sources=_ids(items))


def checked_alert(
    proposal: AlertProposal, brief: Brief, rulebook: Rulebook, alerts: Alerts, now: Instant
) -> AlertProposal:
    if brief.digest_only:
        raise RefusedError("It proposed an alert where only a digest is allowed.")
    items = _Citations(brief).take(proposal.sources)
    _check_text(proposal.headline, proposal.detail)
    news = [item for item in items if not (item.catch_up or rulebook.is_ruled(item, RuleAction.HOLD))]
    if not grounds.may_alert(news):
        raise RefusedError("It proposed an alert without critical, failure, deadline or meeting evidence.")
    is_follow_up = brief.trigger is Trigger.WATCH
    if not grounds.may_alert(item for item in news if not item.alerted and (is_follow_up or not item.shown)):
        raise RefusedError("It proposed an alert that would repeat what you have just seen.")
    if not (alerts.can_send and alerts.has_room(now)):
        raise RefusedError("No alert can be shown now.")
    return replace(proposal, sources=_ids(items))
