"""Memory, the report, watches and decisions."""

from omadigest.api.memory import (
    CalibrationCall,
    CalibrationView,
    EventPage,
    MemoryCall,
    SearchCall,
    SearchResults,
    SpanList,
    TimelineCall,
    WeekCall,
    WeekView,
)
from omadigest.api.report import ReportCall, ReportView
from omadigest.api.watches import (
    CancelWatchCall,
    DecisionList,
    DecisionsCall,
    HideWatchCall,
    WatchesCall,
    WatchList,
)
from omadigest.core.memory.sifting import Sieve
from omadigest.core.views import timeline as views
from omadigest.core.views.report import report_view
from omadigest.core.views.status import decisions_view, watches_view
from omadigest.daemon.methods.base import Methods, method


class MemoryMethods(Methods):
    @method
    def timeline(self, call: TimelineCall) -> EventPage:
        return views.timeline_view(self.broker, call.cursor, call.thread)

    @method
    def search(self, call: SearchCall) -> SearchResults:
        sieve = Sieve(app=call.app, author=call.author, needs_me=call.needs_me)
        query = self.query(call.text, call.since, call.until, may_be_empty=sieve != Sieve())
        return views.search_view(self.broker, query, sieve)

    @method
    def report(self, call: ReportCall) -> ReportView:
        return report_view(self.broker, call.days, self.now)

    @method
    def memory(self, call: MemoryCall) -> SpanList:
        return views.memory_view(self.broker, call.zoom, self.now)

    @method
    def week(self, call: WeekCall) -> WeekView:
        return views.week_view(self.broker, self.now)

    @method
    def calibration(self, call: CalibrationCall) -> CalibrationView:
        return views.calibration_view(self.broker)

    @method
    def decisions(self, call: DecisionsCall) -> DecisionList:
        return decisions_view(self.broker)

    @method
    def watches(self, call: WatchesCall) -> WatchList:
        return watches_view(self.broker)

    @method
    def hide_watch(self, call: HideWatchCall) -> WatchList:
        self.broker.hide_watch(call.id, call.hidden)
        return watches_view(self.broker)

    @method
    def cancel_watch(self, call: CancelWatchCall) -> WatchList:
        self.broker.cancel_watch(call.id, self.now)
        return watches_view(self.broker)
