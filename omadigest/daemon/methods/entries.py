"""What needs the user, why, and what they do with it."""

from omadigest.api.entries import (
    DoneCall,
    EntryCall,
    EntryList,
    EntryPage,
    FeedbackCall,
    MarkedSeen,
    OpenCall,
    SeenCall,
    SnoozeCall,
    UndoCall,
)
from omadigest.api.why import CitationPage, CitationsCall, WhyCall, WhyView
from omadigest.core import limits
from omadigest.core.records.digest import Entry
from omadigest.core.views.digests import citations_view, entry_view
from omadigest.core.views.why import why_view
from omadigest.daemon.methods.base import Methods, method


class EntryMethods(Methods):
    def _listed(self, entry: Entry) -> EntryList:
        return EntryList(entries=[entry_view(self.broker, entry)])

    @method
    def open(self, call: OpenCall) -> EntryPage:
        needing = self.broker.open_entries(self.now)
        entries = [entry for entry in needing if not call.outside or entry.digest != call.outside]
        page = entries[call.offset :][: call.limit]
        return EntryPage(entries=[entry_view(self.broker, entry) for entry in page], total=len(entries))

    @method
    def entry(self, call: EntryCall) -> EntryList:
        return self._listed(self.broker.entry(call.id, self.now))

    @method
    def done(self, call: DoneCall) -> EntryList:
        return self._listed(self.broker.done(call.id, self.now))

    @method
    def undo(self, call: UndoCall) -> EntryList:
        return self._listed(self.broker.undo(call.id, self.now))

    @method
    def snooze(self, call: SnoozeCall) -> EntryList:
        seconds = limits.SNOOZE if call.minutes is None else call.minutes * limits.MINUTE
        return self._listed(self.broker.snooze(call.id, self.now, seconds))

    @method
    def feedback(self, call: FeedbackCall) -> EntryList:
        return self._listed(self.broker.feedback(call.id, call.useful, self.now))

    @method
    def seen(self, call: SeenCall) -> MarkedSeen:
        return MarkedSeen(seen=self.broker.mark_seen())

    @method
    def why(self, call: WhyCall) -> WhyView:
        return why_view(self.broker, self.broker.entry(call.id, self.now))

    @method
    def citations(self, call: CitationsCall) -> CitationPage:
        return citations_view(self.broker, call.id, call.app, self.now)
