"""Turns what arrives into retained items: privacy first, then repeats and updates."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto

from omadigest.core import limits
from omadigest.core.config import CurrentConfig
from omadigest.core.ids import derive, fresh
from omadigest.core.inbox.consents import Consents
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.inbox.reader import Reader
from omadigest.core.inbox.twins import is_copy
from omadigest.core.intake.secrets.lead_ins import LeadIns
from omadigest.core.records.arrival import Notification, Report
from omadigest.core.records.base import Instant, record
from omadigest.core.records.item import Item, Origin, Standing
from omadigest.core.records.vocabulary import CORRESPONDENCE, Intent, Privacy
from omadigest.core.state import Marks

# Servers stamp their history a moment after the call that we saw.
_HISTORY_SLACK = 5


class Novelty(Enum):
    NEW = auto()
    CHANGED = auto()
    REPEATED = auto()


@record
class Admitted:
    item: Item
    novelty: Novelty
    withdrawn: Item | None = None
    """The earlier version of an event, which entries may still cite."""


class Admission:
    def __init__(
        self,
        config: CurrentConfig,
        inbox: Inbox,
        marks: Marks,
        consents: Consents,
        count: Callable[[Item, Instant, bool], Item],
    ) -> None:
        self._config = config
        self._inbox = inbox
        self._marks = marks
        self._consents = consents
        self._count_received = count
        self.reader = Reader(config())
        self.received = 0
        self._lead_ins = LeadIns.left_by(self._inbox.items.values(), self._config().secrets)

    def notification(
        self, notification: Notification, origin: Origin, now: Instant, *, shown: bool
    ) -> Admitted | None:
        item = self._read(notification, origin, now)
        if item is None:
            return None
        item = self._count(item, now, shown=shown)
        self._marks.advance(heard_until=now)
        if item.noise:
            return None
        # An app's own name for its popup can hold a person's name, so it is never kept as it came.
        slot = derive("slot", notification.replaces) if notification.replaces and item.intent else ""
        # That a counted app's popup got through would tell something of its words.
        shown = shown and item.privacy.keeps_text
        item = replace(item, shown=shown, key=slot, last_at=self._marks.progress.in_order(now))
        first = self._inbox.items.get(self._inbox.twins.same_message(item))
        if first is None or not is_copy(item, first):
            return self._repeat(item) or self._progress(item) or self._new(item)
        # A copy is nobody asking again. It is kept only if it has more to say, or another app's privacy.
        adds_nothing = first.app == item.app and len(item.message) <= len(first.message)
        return None if adds_nothing else self._new(item, repeat_of=first.id)

    def history(self, notification: Notification, now: Instant, heard_until: Instant) -> Admitted | None:
        at, forgotten_at = notification.at, self._marks.progress.forgotten_at
        if at is None:
            # With no time to go by, a recent erasure could be undone by this very entry.
            if forgotten_at is not None and now - forgotten_at < limits.ITEM_AGE:
                return None
        elif at <= max(heard_until, (forgotten_at or 0) + _HISTORY_SLACK, now - limits.ITEM_AGE):
            return None
        # History lacks the hints that name a sandboxed app, so a nameless entry could be a private one.
        if not (notification.app_name or notification.hints.get("desktop-entry")):
            return None
        reader = self.reader
        item = self._read(notification, reader.identify(notification), min(at or now, now))
        if item is None or item.noise:
            return None
        compared = item
        if at is not None and not item.privacy.keeps_text:
            # The bus may have named an app where history names only its carrier. These words are not kept.
            compared = reader.read(notification, item.origin, id=item.id, at=item.at, privacy=Privacy.LOCAL)
        if self._already_heard(compared, timed=at is not None):
            return None
        return self._new(replace(self._count(item, now), catch_up=True))

    def report(self, report: Report, now: Instant, *, catch_up: bool) -> Admitted | None:
        origin = self.reader.identify_report(report)
        privacy, at = self._config().privacy.mode(origin), min(report.at or now, now)
        if privacy is Privacy.IGNORE or at + limits.ITEM_AGE <= now:
            return None
        item_id = self._next_id(report.id, origin, at)
        item = self.reader.read_report(report, origin, id=item_id, at=at, privacy=privacy)
        if privacy.keeps_text:
            item = replace(item, key=report.key, catch_up=catch_up, last_at=self._marks.progress.in_order(at))
        known = self._inbox.items.get(self._inbox.twins.same_key(origin.source, report.key))
        if known and (known.title, known.body, known.event_at) == (item.title, item.body, item.event_at):
            return None
        item = self._count(item, now)
        if known is None:
            return self._repeat(item) or self._new(item)
        if known.standing is not Standing.PENDING and known.event_at is None:
            # An entry cites it, and the news may answer that entry.
            self._inbox.update(replace(known, key=""))
            return self._new(item)
        self._inbox.remove(known)
        alerted = known.alerted and known.event_at == item.event_at
        if known.standing is not Standing.PENDING:
            return replace(self._new(replace(item, alerted=alerted)), withdrawn=known)
        changed = self._new(replace(item, id=known.id, at=known.at, alerted=alerted)).item
        return Admitted(item=changed, novelty=Novelty.CHANGED)

    def reconfigured(self) -> None:
        self.reader = Reader(self._config())

    def _read(self, notification: Notification, origin: Origin, at: Instant) -> Item | None:
        config, origin = self._config(), self._consents.recognised(origin)
        privacy = config.privacy.mode(origin)
        if privacy is Privacy.IGNORE:
            return None
        item_id = self._next_id(notification.id, origin, at)
        return self.reader.read(
            notification, origin, id=item_id, at=at, privacy=privacy, lead_ins=self._lead_ins
        )

    def _next_id(self, given: str | None, origin: Origin, at: Instant) -> str:
        # Never from the text, which may be erased.
        return given or fresh(self._inbox.items, "item", origin.app, at, self.received)

    def _count(self, item: Item, now: Instant, *, shown: bool = False) -> Item:
        self.received += 1
        return self._count_received(item, now, shown)

    def _already_heard(self, item: Item, *, timed: bool) -> bool:
        """History knows less of a sender than the bus does, and may give the same popup to another app."""
        items, words = self._inbox.items.values(), (item.title, item.body)
        if not timed:
            return any(known.app == item.app and (known.title, known.body) == words for known in items)
        return any(
            (known.title, known.body) == words or not known.privacy.keeps_text
            for known in items
            if not known.catch_up and known.at - _HISTORY_SLACK <= item.at <= known.last_at + _HISTORY_SLACK
        )

    def _repeat(self, item: Item) -> Admitted | None:
        inbox = self._inbox
        known = inbox.items.get(inbox.twins.same_text(item)) if item.intent else None
        if known is None:
            return None
        same_event = abs((known.event_at or 0) - (item.event_at or 0)) <= limits.REPEAT_WINDOW
        if not same_event or (item.thing and self._has_moved_on(known)):
            return None
        if not (known.standing is Standing.PENDING or self._is_nagging(item, known)):
            return None
        repeated = replace(
            known,
            repeats=known.repeats + 1,
            answered_by="",
            last_at=max(item.last_at, known.last_at),
            shown=item.shown,
            catch_up=known.catch_up and item.catch_up,
        )
        return Admitted(item=inbox.update(repeated), novelty=Novelty.REPEATED)

    def _is_nagging(self, item: Item, known: Item) -> bool:
        """Whether it only goes on about what the user was told of lately. A person who asks again is news."""
        window = limits.MINUTE if item.origin.kind in CORRESPONDENCE else limits.REPEAT_WINDOW
        if item.last_at - known.last_at > window or item.at - known.at > limits.NAG_AGAIN:
            return False
        return not self._has_moved_on(known)

    def _has_moved_on(self, known: Item) -> bool:
        """What was fixed in between has broken anew, and what broke in between is fixed anew."""
        since = (other for other in self._inbox.group_of(known) if other.last_at >= known.last_at)
        return any(other.intent is not known.intent or other.stage is not known.stage for other in since)

    def _progress(self, item: Item) -> Admitted | None:
        inbox = self._inbox
        known = inbox.items.get(inbox.twins.same_shape(item)) if item.key and item.intent else None
        # Build 41 and build 42 are two failures.
        if known is None or known.key not in ("", item.key) or item.intent is Intent.FAILURE:
            return None
        is_surely_its_own = known.key and known.standing is Standing.PENDING
        if not (is_surely_its_own or self._is_nagging(item, known)):
            return None
        text = {name: getattr(item, name) for name in ("title", "body", "heading", "message", "link", "due")}
        changed = replace(
            known, **text, key=item.key, event_at=item.event_at, last_at=item.last_at, shown=item.shown
        )
        return Admitted(item=inbox.update(changed), novelty=Novelty.CHANGED)

    def _new(self, item: Item, repeat_of: str = "") -> Admitted:
        self._consents.notice(item.origin)
        same_text = self._inbox.twins.same_text(item) if item.intent and not item.event_at else ""
        if repeated := repeat_of or same_text:
            item = replace(item, repeat_of=repeated)
        return Admitted(item=self._inbox.add(item), novelty=Novelty.NEW)
