"""iCalendar files, folders and subscriptions."""

from datetime import tzinfo

from omadigest.adapters.sources.calendar.agenda import LocalCalendar, Subscription
from omadigest.adapters.sources.feed import Feed
from omadigest.core.settings.sources import CalendarSettings


def feeds(settings: CalendarSettings, zone: tzinfo) -> list[Feed]:
    calendars = [
        *(LocalCalendar(path, settings, zone) for path in dict.fromkeys(settings.paths)),
        *(Subscription(name, settings, zone) for name in dict.fromkeys(settings.subscriptions)),
    ]
    for calendar in calendars:
        calendar.others = [other for other in calendars if other is not calendar]
    return [*calendars]
