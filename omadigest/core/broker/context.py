"""What the broker's parts share."""

from omadigest.core import limits
from omadigest.core.clock import local_day
from omadigest.core.config import Config
from omadigest.core.effects import Effect
from omadigest.core.ids import fresh
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.memory.episodes import Memory
from omadigest.core.records.base import Instant
from omadigest.core.records.desktop import Desktop
from omadigest.core.records.digest import BUILTIN
from omadigest.core.records.item import Item
from omadigest.core.records.ledger import Action, Decision
from omadigest.core.records.progress import DayTotals
from omadigest.core.records.rule import Rule, RuleAction
from omadigest.core.records.vocabulary import Mode, Trigger
from omadigest.core.state import State
from omadigest.core.wording import cut


class Context:
    def __init__(self, state: State, config: Config) -> None:
        self.state = state
        self.config = config
        self.desktop = Desktop()
        self.inbox = Inbox(state.items)
        self.memory = Memory(state.episodes)
        self.effects: list[Effect] = []

    @property
    def is_quiet(self) -> bool:
        return self.state.progress.mode is not Mode.OBSERVE

    def rule_of(self, item: Item) -> Rule | None:
        return next((rule for rule in self.config.rules if rule.id == item.rule), None) if item.rule else None

    def is_ruled(self, item: Item, action: RuleAction) -> bool:
        rule = self.rule_of(item)
        return rule is not None and rule.action is action

    def count(self, now: Instant, *, received: int = 0, digested: int = 0, interrupted: int = 0) -> None:
        days, day = self.state.days, local_day(now, self.config.zone)
        totals = days.get(day) or DayTotals()
        days.put(
            day,
            DayTotals(
                received=totals.received + received,
                digested=totals.digested + digested,
                interrupted=totals.interrupted + interrupted,
            ),
        )
        if len(days) > limits.EPISODE_AGE // limits.DAY:
            days.drop(min(days))

    def decide(
        self,
        now: Instant,
        trigger: Trigger,
        action: Action,
        sources: tuple[str, ...],
        *,
        author: str = BUILTIN,
        reason: str = "",
    ) -> None:
        decisions = self.state.decisions
        decision = Decision(
            id=fresh(decisions, "decision", now),
            at=now,
            trigger=trigger,
            action=action,
            author=author,
            sources=sources[: limits.LEDGER_SOURCES],
            reason=cut(reason, limits.HEADLINE_LENGTH),
        )
        decisions.put(decision.id, decision)
        if len(decisions) > limits.DECISIONS:
            decisions.drop(next(iter(decisions)))
