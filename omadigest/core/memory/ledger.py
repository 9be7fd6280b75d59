"""The log of decisions, and the counts. Neither holds a message."""

from collections.abc import Sequence

from omadigest.core import limits
from omadigest.core.clock import local_day
from omadigest.core.config import CurrentConfig
from omadigest.core.ids import fresh
from omadigest.core.memory.tallies import Tallies
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import BUILTIN
from omadigest.core.records.item import Item
from omadigest.core.records.ledger import Action, Decision
from omadigest.core.records.progress import DayTotals
from omadigest.core.records.vocabulary import Trigger
from omadigest.core.state import Table
from omadigest.core.wording import cut


class Ledger:
    def __init__(
        self, config: CurrentConfig, decisions: Table[Decision], days: Table[DayTotals], tallies: Tallies
    ) -> None:
        self._config = config
        self._decisions = decisions
        self._days = days
        self._tallies = tallies

    def received(self, item: Item, now: Instant, shown: bool) -> Item:
        self.count(now, received=1)
        return self._tallies.received(item, shown=shown)

    def alerted(self, about: Sequence[Item], now: Instant) -> None:
        self.count(now, interrupted=1)
        self._tallies.alerted(about[0] if about else None, now)

    def count(self, now: Instant, *, received: int = 0, digested: int = 0, interrupted: int = 0) -> None:
        days, day = self._days, local_day(now, self._config().zone)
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
        decisions = self._decisions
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
