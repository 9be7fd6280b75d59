"""The commands on memory and watches."""

from datetime import datetime

from omadigest.core.clock import optional_instant
from omadigest.core.memory.search import Query
from omadigest.core.views import timeline as views
from omadigest.core.views.items import View
from omadigest.core.views.status import decisions_view, watches_view
from omadigest.daemon.service import Service, command


class Memories(Service):
    @command
    def timeline(self, cursor: str | None = None, thread: str | None = None) -> View:
        return views.timeline_view(self.broker, cursor, thread)

    @command
    def search(self, text: str, since: datetime | None = None, until: datetime | None = None) -> View:
        start, end = (optional_instant(moment, self.broker.config.zone) for moment in (since, until))
        return views.search_view(self.broker, Query(text, start, end))

    @command
    def memory(self, zoom: str | None = None) -> View:
        return views.memory_view(self.broker, zoom, self.runtime.now())

    @command
    def week(self) -> View:
        return views.week_view(self.broker, self.runtime.now())

    @command
    def calibration(self) -> View:
        return views.calibration_view(self.broker)

    @command
    def decisions(self) -> View:
        return decisions_view(self.broker)

    @command
    def watches(self) -> View:
        return watches_view(self.broker)

    @command
    def hide_watch(self, id: str, hidden: bool = True) -> View:
        self.broker.hide_watch(id, hidden)
        return self.watches()

    @command
    def cancel_watch(self, id: str) -> View:
        self.broker.cancel_watch(id, self.runtime.now())
        return self.watches()
