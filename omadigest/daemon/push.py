"""Items from the user's own scripts."""

from datetime import UTC, datetime

from omadigest.api.errors import BadInputError
from omadigest.core.clock import optional_instant
from omadigest.core.records.arrival import Report
from omadigest.core.records.vocabulary import Source, Urgency
from omadigest.core.views.items import View, item_view
from omadigest.daemon.service import Filled, Service, command


class Push(Service):
    @command
    def push(
        self,
        title: Filled,
        app: str = "",
        body: str = "",
        category: str = "",
        urgency: Urgency = Urgency.NORMAL,
        topic: str = "",
        link: str = "",
        event_at: datetime | None = None,
    ) -> View:
        now = self.runtime.now()
        if event_at and abs(event_at.year - datetime.fromtimestamp(now, UTC).year) > 1:
            raise BadInputError("An event's time must be in this year, the last or the next.")
        report = Report(
            source=Source.PUSH,
            app=app,
            title=title,
            body=body,
            category=category,
            urgency=urgency,
            topic=topic,
            link=link,
            event_at=optional_instant(event_at, self.broker.config.zone),
        )
        items = self.broker.receive_reports([report], now)
        return {"item": item_view(items[0]) if items else None}
