"""What the user does outside OmaDigest, and the ways that lead there."""

from collections.abc import Iterable
from dataclasses import replace

from omadigest.core.broker.actions import Actions
from omadigest.core.entries.fates import Fate, is_settled_by_replacement
from omadigest.core.entries.ways import Reach, Way
from omadigest.core.records.arrival import Report
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import Entry, EntryEvent, EntryState
from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import Privacy


class Noticing(Actions):
    def popup_met(self, item_id: str, fate: Fate, now: Instant) -> None:
        if (item := self._inbox.items.get(item_id)) and (event := self._fates.meaning(item, fate, now)):
            self.looked_at(item_id, event, now)

    def popup_replaced(self, earlier: Iterable[str], by: Item, now: Instant) -> None:
        for item in self._inbox.items.among(earlier):
            entry = self._entries.holding(item.id, now) if is_settled_by_replacement(item, by) else None
            if entry and entry.state is EntryState.OPEN:
                self._entries.claim(entry.id, now)
                self._following.close_asks({item.id}, EntryEvent.ANSWERED, now, by=by.id)

    def _believe_withdrawals(self, now: Instant) -> None:
        for item_id in self._fates.take_believed(now):
            self.looked_at(item_id, EntryEvent.READ_ELSEWHERE, now)

    def read_at_source(self, reports: Iterable[Report], now: Instant) -> None:
        """Their source has these as read, and with them all that it said before on their topics."""
        reader, read_until = self._admission.reader, dict[str, Instant]()
        for report in reports:
            at = report.at or now
            read = reader.read_report(
                report, reader.identify_report(report), id="", at=at, privacy=Privacy.LOCAL
            )
            read_until[read.topic] = max(at, read_until.get(read.topic, at))
        for entry in (*self.open_entries(now), *self._entries.snoozed()) if read_until else ():
            asks = self._inbox.items.among(entry.asks)
            if closed := {ask.id for ask in asks if ask.topic and ask.at <= read_until.get(ask.topic, 0)}:
                self._entries.claim(entry.id, now)
                self._following.close_asks(closed, EntryEvent.READ_ELSEWHERE, now)

    def needs_user(self, item_id: str) -> bool:
        return any(item.needs_user for item in self._inbox.items.among([item_id]))

    def reach_through(self, reach: Reach) -> None:
        self._ways.reach = reach

    def way(self, entry: Entry) -> Way:
        return self._ways.best(entry)

    def ways(self, entry: Entry) -> list[Way]:
        return list(dict.fromkeys(self._ways.of(entry)))

    def answerable(self, entry: Entry) -> str | None:
        return self._ways.answerable(entry)

    def went(self, entry_id: str, way: Way, now: Instant) -> None:
        """Only a way to the message itself shows that it was read."""
        if way.item:
            self.looked_at(way.item, EntryEvent.READ, now)
        elif self.entry(entry_id, now).state is EntryState.OPEN:
            self._entries.keep(replace(self._entries.claim(entry_id, now), opened=True))
