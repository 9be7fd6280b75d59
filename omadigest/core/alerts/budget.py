"""How many alerts there may be. Pages have a pool of their own, and no one sender can empty the other."""

from omadigest.core import limits
from omadigest.core.assess.urgency import is_page
from omadigest.core.ids import fresh
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.records.base import Instant
from omadigest.core.records.item import Item
from omadigest.core.records.ledger import Alert
from omadigest.core.state import Table


class AlertBudget:
    def __init__(self, attempts: Table[Alert], inbox: Inbox) -> None:
        self._attempts = attempts
        self._inbox = inbox

    def recent(self, now: Instant) -> list[Alert]:
        return [alert for alert in self._attempts.values() if abs(now - alert.at) < limits.ALERT_WINDOW]

    def has_room(self, now: Instant, item: Item | None = None) -> bool:
        paging = item is not None and is_page(item)
        pool = [alert for alert in self.recent(now) if not alert.counts_rest and alert.is_page == paging]
        if item is None or paging or item.event_at is not None:
            return len(pool) < limits.ALERTS
        about = self._inbox.items.among(alert.about for alert in pool)
        own = sum((other.app, other.author) == (item.app, item.author) for other in about)
        return len(pool) < limits.ALERTS and own < limits.ALERTS_PER_SENDER

    def spend(
        self, sources: tuple[str, ...], now: Instant, about: Item | None, *, counts_rest: bool = False
    ) -> Alert:
        recent = self.recent(now)
        self._attempts.drop_where(lambda alert: alert not in recent)
        alert = Alert(
            id=fresh(self._attempts, "alert", now),
            at=now,
            sources=sources[: limits.LEDGER_SOURCES],
            counts_rest=counts_rest,
            about=about.id if about else "",
            is_page=about is not None and is_page(about),
        )
        self._attempts.put(alert.id, alert)
        return alert
