"""Which meetings are owed an alert. Each gets one, however many apps tell of it."""

from collections.abc import Container

from omadigest.core import limits
from omadigest.core.alerts import grounds
from omadigest.core.groups.answers import is_answered
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.quiet.modes import Modes
from omadigest.core.records.base import Instant
from omadigest.core.records.item import Item
from omadigest.core.records.rule import RuleAction
from omadigest.core.records.vocabulary import Source
from omadigest.core.rules.rulebook import Rulebook

# By whether it is the calendar source's. That one waits a moment, for the app's own reminder to come first.
_SHIFTS = {False: -limits.MEETING_ALERT, True: -limits.MEETING_ALERT + limits.REMINDER_GRACE}


class Reminders:
    def __init__(self, inbox: Inbox, rulebook: Rulebook, modes: Modes) -> None:
        self._inbox = inbox
        self._rulebook = rulebook
        self._modes = modes

    def next_time(self, now: Instant) -> Instant | None:
        times = (self._inbox.meetings.next_time(now, shift) for shift in _SHIFTS.values())
        return min((time for time in times if time is not None), default=None)

    def due(self, now: Instant, queued: Container[str]) -> list[Item]:
        """The known meetings whose one alert is due, and not queued yet."""
        items, meetings = self._inbox.items, self._inbox.meetings
        return [
            item
            for item in items.among(meetings.between(now, now + limits.MEETING_ALERT + 1))
            if item.id not in queued
            and item.event_at is not None
            and item.event_at + _SHIFTS[item.origin.source is Source.CALENDAR] <= now < item.event_at
            and self._is_owed(item, item.event_at)
            and not is_answered(item, self._inbox.group_of(item))
        ]

    def _is_owed(self, item: Item, starts: Instant) -> bool:
        has_popups = item.origin.source is Source.NOTIFICATION
        if has_popups and (not self._modes.is_quiet or item.catch_up):
            return False
        just_shown = item.shown and item.last_at > starts - limits.EVENT_PREP
        silenced = self._rulebook.is_ruled(item, RuleAction.HOLD) or self._rulebook.is_ruled(
            item, RuleAction.IGNORE
        )
        return not (item.alerted or just_shown or silenced) and grounds.is_known_meeting(item)

    def was_told(self, item: Item) -> bool:
        if (starts := item.event_at) is None:
            return False
        near = self._inbox.meetings.between(starts - grounds.SAME_START, starts + grounds.SAME_START)
        meetings = self._inbox.items.among(near)
        told = (other for other in meetings if other.id != item.id and (other.alerted or other.shown))
        is_demanded = self._rulebook.is_ruled(item, RuleAction.NOTIFY)
        return not is_demanded and any(grounds.is_echo(item, other) for other in told)
