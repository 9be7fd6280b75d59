"""What every review has, whoever judges it: a brief before, and a checked proposal carried out after."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from omadigest.core.alerts.alerts import Alerts
from omadigest.core.effects import Outbox, ReviewEnded
from omadigest.core.entries.entries import Entries
from omadigest.core.groups.story import tell
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.memory.ledger import Ledger
from omadigest.core.records.base import Instant, record
from omadigest.core.records.digest import Digest
from omadigest.core.records.item import Origin
from omadigest.core.records.ledger import Action
from omadigest.core.records.proposal import (
    AlertProposal,
    Brief,
    DigestProposal,
    DraftEntry,
    HoldProposal,
    Proposal,
)
from omadigest.core.records.vocabulary import Intent, Trigger
from omadigest.core.review.agenda import Request
from omadigest.core.review.briefs import Briefs
from omadigest.core.review.deadlines import Deadlines
from omadigest.core.review.digests import Digests
from omadigest.core.review.validation import checked_alert, checked_digest, checked_hold
from omadigest.core.review.watches import Watches
from omadigest.core.review.weekly import Weekly
from omadigest.core.rules.rulebook import Rulebook

ANNOUNCED = (Trigger.SCHEDULE, Trigger.RETURN)


@record
class Review:
    request: Request
    brief: Brief
    replaces: Digest | None
    sources: tuple[str, ...]
    """The request's items, and those of the digest that it replaces."""


class Executor:
    def __init__(
        self,
        inbox: Inbox,
        rulebook: Rulebook,
        ledger: Ledger,
        entries: Entries,
        alerts: Alerts,
        briefs: Briefs,
        digests: Digests,
        weekly: Weekly,
        deadlines: Deadlines,
        watches: Watches,
        outbox: Outbox,
    ) -> None:
        self._inbox = inbox
        self._rulebook = rulebook
        self._ledger = ledger
        self._entries = entries
        self._alerts = alerts
        self._briefs = briefs
        self._digests = digests
        self._weekly = weekly
        self._deadlines = deadlines
        self._watches = watches
        self._outbox = outbox

    def prepare(self, request: Request, now: Instant) -> Review:
        """Changes nothing."""
        replaces = self._digests.replaceable(request.items, now) if request.items else None
        earlier = self._inbox.items.among(self._digests.sources(replaces)) if replaces else []
        items = {item.id: item for item in (*earlier, *request.items)}
        brief = self._briefs.brief(replace(request, items=tuple(items.values())), now)
        return Review(request=request, brief=brief, replaces=replaces, sources=tuple(items))

    def execute(
        self,
        review: Review,
        proposal: Proposal,
        now: Instant,
        *,
        author: str,
        recalled: Mapping[str, Sequence[Origin]],
        reason: str = "",
    ) -> Digest | None:
        """`recalled` is the memory that its author saw. Raises `RefusedError` before any change."""
        brief = review.brief
        digest = None
        match proposal:
            case DigestProposal():
                action, sources = Action.DIGEST, review.sources
                looked_up = {
                    node.id: node.origins for evidence in brief.evidence for node in evidence.earlier
                }
                known = {**recalled, **looked_up}
                digest = self._digests.publish(
                    checked_digest(proposal, brief, known),
                    brief,
                    self._inbox.items.among(sources),
                    now,
                    author=author,
                    recalled=known,
                    replaces=review.replaces,
                )
            case HoldProposal():
                hold = checked_hold(proposal, brief, self._rulebook, self._watches, now)
                action, sources = Action.HOLD, hold.sources
                self._watches.hold(hold, now)
            case AlertProposal():
                self._alert(checked_alert(proposal, brief, self._rulebook, self._alerts, now), brief, now)
                return None
        self._ledger.decide(now, brief.trigger, action, sources, author=author, reason=reason)
        return digest

    def _alert(self, proposal: AlertProposal, brief: Brief, now: Instant) -> None:
        items = self._inbox.items.among(proposal.sources)
        drafted = DraftEntry(
            section="",
            headline=proposal.headline,
            detail=proposal.detail,
            intent=tell(items).lead.intent or Intent.UPDATE,
            needs_you=True,
            sources=proposal.sources,
            by_model=proposal.by_model,
        )
        self._alerts.send(self._entries.build(drafted, now), now, trigger=brief.trigger, about=items)

    def end(self, review_id: str, request: Request, digest: Digest | None, now: Instant) -> None:
        watches = self._watches.table
        for watch in request.watches:
            # One that was held again, or whose event has moved, has been renewed and stays.
            current = watches.get(watch.id)
            if current and (current.revisits, current.created_at) == (watch.revisits, watch.created_at):
                watches.drop(watch.id)
        if request.trigger in ANNOUNCED:
            digest = self._deadlines.bring_back(digest, request.trigger, now)
        older = self._weekly.ask_if_due(now) if request.trigger is Trigger.SCHEDULE else None
        if (announced := digest or older) and request.trigger in ANNOUNCED:
            self._alerts.announce(announced)
        self._outbox.add(ReviewEnded(review=review_id, digest=digest.id if digest else None))
