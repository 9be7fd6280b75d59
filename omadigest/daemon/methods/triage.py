"""The panel's lists."""

from typing import TypeVar

from omadigest.api.triage import DigestRows, ReadDigestCall, RowCall, RowList, TriageCall, TriageView
from omadigest.core.views.triage import digest_rows, single_row, triage_view
from omadigest.daemon.methods.base import Methods, method

_Rows = TypeVar("_Rows", bound=RowList)


class TriageMethods(Methods):
    def _shown(self, view: _Rows) -> _Rows:
        ids = {row.id for row in view.rows}
        self.broker.shown(entry for entry in self.broker.open_entries(self.now) if entry.id in ids)
        return view

    @method
    def triage(self, call: TriageCall) -> TriageView:
        return self._shown(triage_view(self.broker, self.now, with_handled=call.handled))

    @method
    def read_digest(self, call: ReadDigestCall) -> DigestRows:
        broker, now = self.broker, self.now
        digest = broker.mark_read(broker.digest(call.id), now) if call.id else None
        return self._shown(digest_rows(broker, digest, now, ranked=call.ranked, earlier=call.earlier))

    @method
    def row(self, call: RowCall) -> RowList:
        return self._shown(single_row(self.broker, self.broker.entry(call.id, self.now), self.now))
