"""Decides what a judge is shown."""

from collections import defaultdict
from collections.abc import Sequence

from omadigest.api.errors import NotFoundError
from omadigest.core import limits
from omadigest.core.config import CurrentConfig
from omadigest.core.memory.episodes import Memory
from omadigest.core.records.base import Instant
from omadigest.core.records.episode import Episode
from omadigest.core.records.item import Item
from omadigest.core.records.ledger import WatchKind
from omadigest.core.records.proposal import Brief, Evidence
from omadigest.core.records.rule import RuleAction
from omadigest.core.records.template import Template
from omadigest.core.records.vocabulary import Cue, Intent, Trigger
from omadigest.core.review.agenda import Request
from omadigest.core.review.watches import upcoming_event
from omadigest.core.rules.rulebook import Rulebook
from omadigest.core.templates.routing import Situation, rank
from omadigest.core.wording import cut

_OWED_A_DIGEST = (Trigger.MANUAL, Trigger.SCHEDULE, Trigger.RETURN, Trigger.EVENT)
_RECALLED_EPISODES = 8


class Briefs:
    def __init__(self, config: CurrentConfig, rulebook: Rulebook, memory: Memory) -> None:
        self._config = config
        self._rulebook = rulebook
        self._memory = memory

    def brief(self, request: Request, now: Instant) -> Brief:
        """All of the evidence, as the built-in judge sees it."""
        by_group: defaultdict[str, list[Item]] = defaultdict(list)
        for item in sorted(request.items, key=lambda item: item.last_at):
            if item.group:
                by_group[item.group].append(item)
        holds = {watch.subject: watch for watch in request.watches if watch.kind is WatchKind.HOLD}
        earlier = self._look_up(request, now)
        evidence = tuple(
            Evidence(
                group=group,
                items=tuple(items),
                earlier=earlier.get(items[0].subject, ()),
                revisits=holds[items[0].subject].revisits + 1 if items[0].subject in holds else 0,
                wanted=items[0].subject in holds
                or any(self._rulebook.is_ruled(item, RuleAction.DIGEST) for item in items),
            )
            for group, items in by_group.items()
        )
        ran_out = any(
            watch.revisits + 1 >= limits.WATCH_REVISITS or now >= watch.created_at + limits.WATCH_AGE
            for watch in holds.values()
        )
        return Brief(
            now=now,
            zone=self._config().zone,
            trigger=request.trigger,
            evidence=evidence,
            templates=self._templates(request),
            digest_only=request.trigger in _OWED_A_DIGEST or ran_out,
        )

    def _look_up(self, request: Request, now: Instant) -> dict[str, tuple[Episode, ...]]:
        """Memory is consulted once a subject: for what recurs or fails, and for an event being prepared."""
        by_subject: defaultdict[str, list[Item]] = defaultdict(list)
        for item in request.items:
            by_subject[item.subject].append(item)
        preparing = request.trigger is Trigger.EVENT
        asked = [
            subject
            for subject, items in by_subject.items()
            if any(
                (
                    Cue.RECURRING in item.cues
                    or item.intent is Intent.FAILURE
                    or (preparing and upcoming_event(item, now))
                )
                and item.needs_user
                for item in items
            )
        ]
        found = {}
        for subject in asked[-limits.RECALL_SUBJECTS :]:
            items = by_subject[subject]
            # Earlier talk in the same room is not the history of what is being said now.
            if items[0].conversation != subject:
                episodes = self._memory.about(items)
                telling = [
                    episode for episode in episodes if episode.entities or episode.failures or not preparing
                ]
                found[subject] = tuple(telling[-_RECALLED_EPISODES:])
        return found

    def _templates(self, request: Request) -> tuple[Template, ...]:
        by_id = {template.id: template for template in self._config().templates}
        if request.template is not None:
            if request.template not in by_id:
                raise NotFoundError(
                    f"There is no template “{cut(request.template, 40)}”. There are: {', '.join(by_id)}."
                )
            return (by_id[request.template],)
        if request.trigger is not Trigger.EVENT and (ruled := self._ruled_template(request.items)) in by_id:
            return (by_id[ruled],)
        situation = Situation(
            trigger=request.trigger,
            items=request.items,
            focus_minutes=int(request.away // limits.MINUTE),
            sources=self._config().sources,
        )
        return tuple(rank(self._config().templates, situation))

    def _ruled_template(self, items: Sequence[Item]) -> str:
        matched = {item.rule for item in items}
        rules = [rule for rule in self._config().rules if rule.id in matched and rule.template]
        return (max(rules, key=lambda rule: rule.priority).template or "") if rules else ""
