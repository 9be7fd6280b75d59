"""What needs the user, why, and what they do with it."""

from collections.abc import Sequence

from omadigest.api.entries import (
    DoneCall,
    EntryCall,
    EntryList,
    EntryPage,
    FeedbackCall,
    Headlines,
    HeadlinesCall,
    MarkedSeen,
    OpenCall,
    SeenCall,
    SnoozeCall,
    UndoCall,
    Undone,
)
from omadigest.api.errors import BadInputError
from omadigest.api.why import CitationPage, CitationsCall, WhyCall, WhyView
from omadigest.core import limits
from omadigest.core.records.digest import Entry
from omadigest.core.times.typed import typed_moment
from omadigest.core.views.digests import citations_view, entry_view
from omadigest.core.views.why import why_view
from omadigest.daemon.methods.base import Methods, method


def _ids(call: DoneCall | SnoozeCall) -> list[str]:
    return [*([call.id] if call.id else []), *(call.ids or [])]


class EntryMethods(Methods):
    def _listed(self, entries: Sequence[Entry]) -> EntryList:
        return EntryList(entries=[entry_view(self.broker, entry) for entry in entries])

    @method
    def open(self, call: OpenCall) -> EntryPage:
        broker = self.broker
        entries = [
            each for each in broker.open_entries(self.now) if not call.outside or each.digest != call.outside
        ]
        if call.all:
            entries += [*broker.snoozed_entries(), *broker.handled_entries(self.now)]
        page = entries[call.offset :][: call.limit]
        broker.shown(page)
        if call.numbered:
            broker.number(page)
        return EntryPage(entries=self._listed(page).entries, total=len(entries))

    @method
    async def headlines(self, call: HeadlinesCall) -> Headlines:
        """A bar asks with nobody looking, so unlike `Open` this does not count as showing them."""
        is_hidden = await self.services.alerts.hides_content()
        entries = [] if is_hidden else self.broker.open_entries(self.now)
        return Headlines(headlines=[entry.headline for entry in entries[: limits.HEADLINES]])

    @method
    def entry(self, call: EntryCall) -> EntryList:
        entries = [self.broker.entry(call.id, self.now)]
        self.broker.shown(entries)
        return self._listed(entries)

    @method
    def done(self, call: DoneCall) -> EntryList:
        ids, now = _ids(call), self.now
        if [bool(ids), call.all, call.older_than_minutes is not None].count(True) != 1:
            raise BadInputError(
                "Give the entries' ids, or ask for all of them, or those older than a length of time."
            )
        if not ids:
            latest = now - (call.older_than_minutes or 0) * limits.MINUTE
            chosen = [entry for entry in self.broker.open_entries(now) if call.all or entry.at <= latest]
            self.broker.shown(chosen)
            ids = [entry.id for entry in chosen]
        return self._listed(self.broker.done(ids, now) if ids else [])

    @method
    def undo(self, call: UndoCall) -> Undone:
        step, entries = (
            self.broker.undo(self.now) if call.id is None else ("", [self.broker.reopen(call.id, self.now)])
        )
        return Undone(entries=self._listed(entries).entries, step=step)

    @method
    def snooze(self, call: SnoozeCall) -> EntryList:
        ids, now = _ids(call), self.now
        if not ids or (call.until is not None and call.minutes is not None):
            raise BadInputError("Name the entries, and either a length of time or an end.")
        if call.until is not None:
            until = typed_moment(call.until, now, self.broker.config.zone)
        else:
            until = now + (limits.SNOOZE if call.minutes is None else call.minutes * limits.MINUTE)
        return self._listed(self.broker.snooze(ids, until, now))

    @method
    def feedback(self, call: FeedbackCall) -> EntryList:
        return self._listed([self.broker.feedback(call.id, call.useful, self.now)])

    @method
    def seen(self, call: SeenCall) -> MarkedSeen:
        return MarkedSeen(seen=self.broker.mark_seen(self.now))

    @method
    def why(self, call: WhyCall) -> WhyView:
        return why_view(self.broker, self.broker.entry(call.id, self.now))

    @method
    def citations(self, call: CitationsCall) -> CitationPage:
        return citations_view(self.broker, call.id, call.app, self.now)
