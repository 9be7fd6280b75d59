"""One review: brief a judge, check its proposal, and execute it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from omadigest.core.broker.agenda import Agenda, Request
from omadigest.core.broker.alerts import Alerts
from omadigest.core.broker.briefs import brief_for
from omadigest.core.broker.context import Context
from omadigest.core.broker.digests import Digests
from omadigest.core.broker.entries import Entries
from omadigest.core.broker.validation import RefusedError, checked_alert, checked_digest, checked_hold
from omadigest.core.broker.watches import Watches
from omadigest.core.ids import derive
from omadigest.core.judge.protocol import Judge
from omadigest.core.judge.story import tell
from omadigest.core.records.base import Instant, record
from omadigest.core.records.digest import BUILTIN, Digest
from omadigest.core.records.effects import ReviewEnded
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

_ANNOUNCED = (Trigger.SCHEDULE, Trigger.RETURN)
_WHOLE_BACKLOG = (Trigger.MANUAL, *_ANNOUNCED)


@record
class Review:
    id: str
    request: Request
    brief: Brief
    replaces: Digest | None
    in_budget: bool


class Reviews:
    def __init__(
        self,
        context: Context,
        judge: Judge,
        agenda: Agenda,
        alerts: Alerts,
        digests: Digests,
        entries: Entries,
        watches: Watches,
    ) -> None:
        self._context = context
        self._judge = judge
        self._agenda = agenda
        self._alerts = alerts
        self._digests = digests
        self._entries = entries
        self._watches = watches
        self._started = 0

    def start(self, request: Request, now: Instant) -> str:
        """Returns the review's id. A `ReviewEnded` effect follows, at once or when a model has answered."""
        context = self._context
        self._started += 1
        review_id = derive("review", now, self._started)
        has_losses = bool(context.state.dropped) and request.trigger in _WHOLE_BACKLOG
        if not (request.items or has_losses):
            self._end(review_id, request, None)
            return review_id

        replaces = self._digests.replaceable(request.items, now) if request.items else None
        if replaces:
            earlier = context.state.items.among(self._digests.sources(replaces))
            items = {item.id: item for item in (*earlier, *request.items)}
            request = replace(request, items=tuple(items.values()))
        brief = brief_for(context, request, now)
        in_budget = bool(brief.evidence) and (request.trigger is Trigger.MANUAL or self._agenda.spend(now))
        review = Review(id=review_id, request=request, brief=brief, replaces=replaces, in_budget=in_budget)
        self._conclude_builtin(review, now)
        return review_id

    def _conclude_builtin(self, review: Review, now: Instant) -> None:
        brief = review.brief
        proposal = (
            self._judge(brief)
            if brief.evidence
            else DigestProposal(template=brief.templates[0].id, entries=())
        )
        recalled = {
            episode.id: episode.origins for evidence in brief.evidence for episode in evidence.earlier
        }
        try:
            digest = self._execute(review, proposal, now, author=BUILTIN, recalled=recalled)
        except RefusedError as refusal:
            sources = tuple(item.id for item in review.request.items)
            self._context.decide(now, brief.trigger, Action.ERROR, sources, reason=str(refusal))
            digest = None
        self._end(review.id, review.request, digest)

    def _execute(
        self,
        review: Review,
        proposal: Proposal,
        now: Instant,
        *,
        author: str,
        recalled: Mapping[str, Sequence[Origin]],
    ) -> Digest | None:
        """Raises `RefusedError` before anything has changed."""
        context, brief = self._context, review.brief
        digest = None
        match proposal:
            case DigestProposal():
                action, sources = Action.DIGEST, tuple(item.id for item in review.request.items)
                digest = self._digests.publish(
                    checked_digest(proposal, brief, recalled),
                    brief,
                    context.state.items.among(sources),
                    now,
                    author=author,
                    recalled=recalled,
                    replaces=review.replaces,
                )
            case HoldProposal():
                hold = checked_hold(proposal, brief, context, self._watches, now)
                action, sources = Action.HOLD, hold.sources
                self._watches.hold(hold, now, seen=[item.origin for item in review.request.items])
            case AlertProposal():
                self._alert(checked_alert(proposal, brief, context, self._alerts, now), brief, now)
                return None
        context.decide(now, brief.trigger, action, sources, author=author)
        return digest

    def _alert(self, proposal: AlertProposal, brief: Brief, now: Instant) -> None:
        items = self._context.state.items.among(proposal.sources)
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

    def _end(self, review_id: str, request: Request, digest: Digest | None) -> None:
        watches = self._context.state.watches
        for watch in request.watches:
            # One that was held again has been renewed, and stays.
            if (current := watches.get(watch.id)) and current.revisits == watch.revisits:
                watches.drop(watch.id)
        if digest and request.trigger in _ANNOUNCED:
            self._alerts.announce(digest)
        self._context.effects.append(ReviewEnded(review=review_id, digest=digest and digest.id))
