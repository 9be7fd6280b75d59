"""iCalendar files, folders and subscriptions."""

from omadigest.adapters.sources.calendar.agenda import LocalCalendar, Subscription
from omadigest.adapters.sources.feed import Feed, Host
from omadigest.core.settings.sources import CalendarSettings


def feeds(settings: CalendarSettings, host: Host) -> list[Feed]:
    return [
        *(LocalCalendar(path, settings, host) for path in dict.fromkeys(settings.paths)),
        *(Subscription(name, settings, host) for name in dict.fromkeys(settings.subscriptions)),
    ]
