"""Going to where an entry came from, and answering it."""

from omadigest.api.entries import EntryList, WayView
from omadigest.api.going import GoCall, ReplyCall
from omadigest.core.views.digests import entry_view, way_view
from omadigest.daemon.methods.base import Methods, method


class GoingMethods(Methods):
    @method
    async def go(self, call: GoCall) -> WayView:
        entry, going = self.broker.entry(call.id, self.now), self.services.going
        if call.print:
            return way_view(await anext(going.open_ways(entry)))
        return way_view(await going.go(entry, call.token, leaves_links=call.opens_links))

    @method
    async def reply(self, call: ReplyCall) -> EntryList:
        entry = self.broker.entry(call.id, self.now)
        await self.services.going.reply(entry, call.text)
        return EntryList(entries=[entry_view(self.broker, self.broker.entry(entry.id, self.now))])
