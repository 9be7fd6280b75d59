"""Who judges a review. A model may, one review at a time; whenever it cannot, the built-in judge does."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from omadigest.core import limits
from omadigest.core.config import CurrentConfig
from omadigest.core.effects import AskModel, Outbox
from omadigest.core.ids import derive
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.llm import reasons
from omadigest.core.llm.consultation import Consultation
from omadigest.core.llm.mending import Mending
from omadigest.core.llm.protocol import Judge
from omadigest.core.llm.schema import UnusableAnswerError
from omadigest.core.llm.steps import ProposalStep, read_step
from omadigest.core.memory.episodes import Memory
from omadigest.core.memory.ledger import Ledger
from omadigest.core.people.directory import Directory
from omadigest.core.quiet.modes import Modes
from omadigest.core.records.base import Instant, record
from omadigest.core.records.digest import BUILTIN, Digest
from omadigest.core.records.item import Standing
from omadigest.core.records.ledger import Action, WatchKind
from omadigest.core.records.proposal import DigestProposal
from omadigest.core.records.vocabulary import Trigger
from omadigest.core.review.agenda import Agenda, Request
from omadigest.core.review.executor import ANNOUNCED, Executor, Review
from omadigest.core.review.validation import RefusedError
from omadigest.core.review.watches import Watches, upcoming_event
from omadigest.core.state import Marks

_WHOLE_BACKLOG = (Trigger.MANUAL, *ANNOUNCED)


@record
class Showing:
    """How the model did in the last review. It holds no notification text."""

    steps: tuple[str, ...] = ()
    """Its recall calls and its proposal."""
    corrections: tuple[str, ...] = ()
    fallback: str = ""
    """Why the built-in judge decided instead."""


@dataclass(slots=True)
class _Waiting:
    id: str
    request: Request
    consultation: Consultation
    since: Instant
    deadline: Instant
    steps: tuple[str, ...] = ()
    dropped: str = ""
    """Why its answer can no longer be used."""


def _needed_by(request: Request, now: Instant) -> Iterator[Instant]:
    """When what is urgent in an automatic review can wait for a model no longer."""
    for item in () if request.trigger in _WHOLE_BACKLOG else request.items:
        if item.is_critical:
            yield now
        elif (starts := upcoming_event(item, now)) is not None:
            yield starts - limits.MEETING_ALERT


class Reviews:
    def __init__(
        self,
        marks: Marks,
        config: CurrentConfig,
        inbox: Inbox,
        memory: Memory,
        people: Directory,
        ledger: Ledger,
        modes: Modes,
        watches: Watches,
        outbox: Outbox,
        judge: Judge,
        agenda: Agenda,
        executor: Executor,
    ) -> None:
        self._marks = marks
        self._config = config
        self._inbox = inbox
        self._memory = memory
        self._people = people
        self._ledger = ledger
        self._modes = modes
        self._watches = watches
        self._outbox = outbox
        self._judge = judge
        self._agenda = agenda
        self._executor = executor
        self._started = 0
        self._waiting: _Waiting | None = None
        self._settings = self._config().settings.model
        self.showing = Showing()

    @property
    def is_waiting(self) -> bool:
        return self._waiting is not None

    def start(self, request: Request, now: Instant) -> str:
        """Returns the review's id. A `ReviewEnded` effect follows, at once or when a model has answered."""
        review = self._executor.prepare(request, now)
        if waiting := self._waiting:
            if waiting.request.trigger is Trigger.MANUAL:
                return waiting.id
            review = self._executor.prepare(self._take_over(waiting, request, now), now)
        self._started += 1
        review_id = derive("review", now, self._started)
        has_evidence = bool(review.brief.evidence)
        in_budget = has_evidence and (request.trigger is Trigger.MANUAL or self._agenda.spend(now))
        reason = ""
        if has_evidence and self._settings.enabled:
            reason = self._ask(review_id, review, now) if in_budget else reasons.OVER_BUDGET
        if reason:
            self.showing = Showing(fallback=reason)
        if self._waiting is None:
            self._executor.end(review_id, review.request, self._judge_builtin(review, now, reason), now)
        return review_id

    def preview(self, now: Instant) -> Consultation:
        """What + would put before the model now."""
        request = Request(trigger=Trigger.MANUAL, items=tuple(self._inbox.pending()))
        return self._consult(self._executor.prepare(request, now))

    def _consult(self, review: Review) -> Consultation:
        return Consultation(review.brief, self._config(), self._memory.episodes.values(), self._people)

    def _take_over(self, waiting: _Waiting, request: Request, now: Instant) -> Request:
        """+ covers all that an automatic review would, except the preparation for an event."""
        if waiting.request.trigger is Trigger.EVENT:
            self.cancel(now)
            return self._as_it_stands(request)
        self._waiting = None
        self._executor.end(waiting.id, replace(waiting.request, watches=()), None, now)
        return replace(request, watches=waiting.request.watches, away=waiting.request.away)

    def _ask(self, review_id: str, review: Review, now: Instant) -> str:
        """Returns why the model is not asked, if it is not."""
        deadline = min([now + self._settings.seconds, *_needed_by(review.request, now)])
        if deadline <= now:
            return reasons.URGENT
        consultation = self._consult(review)
        if not consultation.cases:
            return consultation.why_empty
        self._waiting = _Waiting(review_id, review.request, consultation, since=now, deadline=deadline)
        if review.request.trigger in ANNOUNCED:
            self._marks.advance(owed=review.request.trigger, owed_away=review.request.away)
        self._put_question(self._waiting)
        return ""

    def _put_question(self, waiting: _Waiting) -> None:
        settings, question = waiting.consultation.settings, waiting.consultation.question
        self._outbox.add(AskModel(review=waiting.id, settings=settings, question=question))

    def _judge_builtin(self, review: Review, now: Instant, reason: str = "") -> Digest | None:
        brief = review.brief
        if not (review.sources or (self._inbox.dropped and brief.trigger in _WHOLE_BACKLOG)):
            return None
        empty = DigestProposal(template=brief.templates[0].id, entries=())
        proposal = self._judge(brief) if brief.evidence else empty
        try:
            return self._executor.execute(review, proposal, now, author=BUILTIN, recalled={}, reason=reason)
        except RefusedError as refusal:
            self._ledger.decide(now, brief.trigger, Action.ERROR, review.sources, reason=str(refusal))
            return None

    # While a model works

    def answered(self, review_id: str, answer: str, now: Instant) -> None:
        self.tick(now)
        waiting = self._waiting
        if waiting is None or waiting.id != review_id:
            return
        try:
            step = read_step(answer)
            waiting.steps += (step.action,)
            if isinstance(step, ProposalStep):
                self._conclude(waiting, step, now)
            else:
                waiting.consultation.answer(step)
                self._put_question(waiting)
        except (UnusableAnswerError, RefusedError) as refusal:
            self._fall_back(waiting, f"The model's answer was refused. {refusal}", now)

    def failed(self, review_id: str, reason: str, now: Instant) -> None:
        if self._waiting and self._waiting.id == review_id:
            self._fall_back(self._waiting, reason, now)

    def cancel(self, now: Instant) -> None:
        if self._waiting:
            self._fall_back(self._waiting, reasons.CANCELLED, now)

    def drop_answer(self, reason: str) -> None:
        """Nothing more is sent, and the next tick gives the review to the built-in judge."""
        if self._waiting:
            self._waiting.dropped = self._waiting.dropped or reason
            self._unask()

    def reconfigured(self) -> None:
        config = self._config()
        if config.settings.model != self._settings:
            self._settings, self.showing = config.settings.model, Showing()
            self.drop_answer(reasons.MODEL_CHANGED)
        elif self._waiting and not self._waiting.consultation.is_permitted(config.privacy):
            self.drop_answer(reasons.PRIVACY_CHANGED)

    def tick(self, now: Instant) -> None:
        if (waiting := self._waiting) and self._end_of_wait(waiting, now) <= now:
            had_its_time = waiting.since + self._settings.seconds <= now
            late = reasons.too_slow(self._settings) if had_its_time else reasons.URGENT
            self._fall_back(waiting, waiting.dropped or late, now)

    def next_wake(self, now: Instant) -> Instant | None:
        return self._end_of_wait(self._waiting, now) if self._waiting else None

    def _end_of_wait(self, waiting: _Waiting, now: Instant) -> Instant:
        """Its deadline, or sooner if another event is to be prepared."""
        if waiting.dropped:
            return now
        own = {watch.id for watch in waiting.request.watches}
        watches = self._watches.table.values()
        events = [each.wake_at for each in watches if each.kind is WatchKind.EVENT and each.id not in own]
        return min([waiting.deadline, *events])

    def _stop_waiting(self) -> None:
        self._waiting = None
        if self._marks.progress.owed:
            self._marks.advance(owed=None)

    def _unask(self) -> None:
        self._outbox.discard(AskModel)

    def _as_it_stands(self, request: Request) -> Request:
        """Without what has been erased or dealt with since, and with the news on its subjects."""
        inbox = self._inbox
        if request.trigger in _WHOLE_BACKLOG:
            items = inbox.pending()
        else:
            settled = {item.id for item in request.items if item.standing is not Standing.PENDING}
            known = inbox.items.among(item.id for item in request.items)
            subjects = {item.subject: None for item in known if item.group}
            items = [item for item in known if item.id in settled and item.standing is not Standing.PENDING]
            items += [item for subject in subjects for item in inbox.pending_in(subject)]
        exists = any(template.id == request.template for template in self._config().templates)
        return replace(request, items=tuple(items), template=request.template if exists else None)

    def _fall_back(self, waiting: _Waiting, reason: str, now: Instant) -> None:
        self._stop_waiting()
        self._unask()
        self.showing = Showing(steps=waiting.steps, fallback=reason)
        review = self._executor.prepare(self._as_it_stands(waiting.request), now)
        author = waiting.consultation.settings.name
        self._ledger.decide(
            now, review.brief.trigger, Action.ERROR, review.sources, author=author, reason=reason
        )
        self._executor.end(waiting.id, waiting.request, self._judge_builtin(review, now), now)

    def _conclude(self, waiting: _Waiting, step: ProposalStep, now: Instant) -> None:
        consultation = waiting.consultation
        review = self._executor.prepare(self._as_it_stands(waiting.request), now)
        if self._modes.is_quiet:
            review = replace(review, brief=replace(review.brief, digest_only=True))
        mending = Mending(consultation, review.brief, self._judge, self._config().languages)
        proposal = mending.proposal(step)
        digest = None
        if review.sources:
            entries = proposal.entries if isinstance(proposal, DigestProposal) else ()
            is_own = not entries or any(entry.by_model for entry in entries)
            digest = self._executor.execute(
                review,
                proposal,
                now,
                author=consultation.settings.name if is_own else BUILTIN,
                recalled={node.id: node.origins for node in consultation.nodes.values()},
                reason=reasons.corrected(mending.made),
            )
        self._stop_waiting()
        self.showing = Showing(steps=waiting.steps, corrections=tuple(mending.made))
        if not isinstance(proposal, DigestProposal):
            # The other subjects were due too, and have had their turn of the budget.
            taken = {item.subject for item in self._inbox.items.among(proposal.sources)}
            others = tuple(item for item in review.request.items if item.subject not in taken)
            digest = self._judge_builtin(
                self._executor.prepare(replace(review.request, items=others), now), now
            )
        self._executor.end(waiting.id, waiting.request, digest, now)
