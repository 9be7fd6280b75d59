"""Critical popups that a server shows in spite of our hold."""

from omadigest.core.inbox.reader import urgency_of
from omadigest.core.records.arrival import Notification
from omadigest.core.records.desktop import Desktop
from omadigest.core.records.item import Origin
from omadigest.core.records.vocabulary import AppKind, Urgency


def gets_past(notification: Notification, desktop: Desktop) -> bool:
    is_understood = desktop.reads_wide_urgency or not notification.wide_urgency
    return desktop.critical_shows and is_understood and urgency_of(notification) is Urgency.CRITICAL


def may_take_down(origin: Origin, desktop: Desktop) -> bool:
    """Chromium marks as critical whatever a page asks to keep on screen."""
    return desktop.takes_down and (bool(origin.site) or origin.kind is AppKind.SITE)
