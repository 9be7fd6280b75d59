"""What a host may ask the broker. None of this changes anything."""

from collections.abc import Iterable

from omadigest.core import limits
from omadigest.core.alerts.grounds import is_known_meeting
from omadigest.core.broker.wiring import Wiring
from omadigest.core.llm.consultation import Consultation
from omadigest.core.records.arrival import Report
from omadigest.core.records.base import Instant
from omadigest.core.records.desktop import Desktop
from omadigest.core.records.digest import Digest, Entry
from omadigest.core.records.item import Item, Origin
from omadigest.core.records.ledger import Watch
from omadigest.core.records.people import Correction, Person
from omadigest.core.records.progress import Consent, Progress
from omadigest.core.records.vocabulary import Source
from omadigest.core.review.reviews import Showing
from omadigest.core.templates.suggestions import Suggestion, suggest


class Readings(Wiring):
    @property
    def progress(self) -> Progress:
        return self.state.marks.progress

    @property
    def desktop(self) -> Desktop:
        return self._modes.desktop

    @property
    def is_quiet(self) -> bool:
        return self._modes.is_quiet

    @property
    def hides_content(self) -> bool:
        return self._alerts.hides_content

    def mode_ends(self, now: Instant) -> Instant | None:
        return self._automatic.mode_ends(now)

    def next_meeting(self, now: Instant) -> Instant | None:
        """The first start that a focus can last until, by a calendar or by a reminder."""
        latest = now + limits.LONGEST_FOCUS
        told = filter(is_known_meeting, self._inbox.items.among(self._inbox.meetings.between(now, latest)))
        starts = (self._automatic.causes.next_meeting(now), *(item.event_at for item in told))
        return min((start for start in starts if start and now < start <= latest), default=None)

    @property
    def received(self) -> int:
        return self._admission.received

    @property
    def pending_count(self) -> int:
        return self._inbox.pending_count

    def items(self) -> list[Item]:
        """Oldest first, as are the lists below."""
        return list(self.state.items.values())

    def stored_entries(self) -> list[Entry]:
        return list(self.state.entries.values())

    def digests(self) -> list[Digest]:
        return list(self.state.digests.values())

    def watches(self) -> list[Watch]:
        return list(self.state.watches.values())

    def is_stored(self, entry_id: str) -> bool:
        return entry_id in self.state.entries

    def suggestions(self, now: Instant) -> list[Suggestion]:
        return suggest(self.state.items.values(), self.config, self.state.dismissals, now)

    def pending(self) -> list[Item]:
        return self._inbox.pending()

    def reported(self, source: Source, keys: Iterable[str]) -> list[Item]:
        return self._inbox.reported(source, keys)

    def open_questions(self) -> list[Consent]:
        return self._consents.open

    def identify_report(self, report: Report) -> Origin:
        return self._admission.reader.identify_report(report)

    def entry(self, entry_id: str, now: Instant) -> Entry:
        return self._entries.find(entry_id, now)

    def entry_holding(self, item_id: str, now: Instant) -> Entry | None:
        return self._entries.holding(item_id, now)

    def open_entries(self, now: Instant) -> list[Entry]:
        return self._entries.needing_user(now)

    def people(self) -> list[Person]:
        return list(self._people.table.values())

    def corrections(self) -> list[Correction]:
        return list(self.state.corrections.values())

    def snoozed_entries(self) -> list[Entry]:
        return self._entries.snoozed()

    def handled_entries(self, now: Instant) -> list[Entry]:
        return self._entries.handled(now)

    def open_count(self, now: Instant) -> int:
        return self._entries.open_count(now)

    def digest(self, some_id: str) -> Digest:
        return self._digests.find(some_id)

    def next_scheduled(self, now: Instant) -> Instant | None:
        return self._agenda.next_scheduled(now)

    def reviews_today(self, now: Instant) -> int:
        return self._agenda.reviews_today(now)

    def is_settling(self, now: Instant) -> bool:
        return self._agenda.is_settling(now)

    @property
    def is_judging(self) -> bool:
        return self._reviews.is_waiting

    @property
    def showing(self) -> Showing:
        return self._reviews.showing

    def consultation(self, now: Instant) -> Consultation:
        return self._reviews.preview(now)
