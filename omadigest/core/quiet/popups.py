"""Whether the user sees a popup, and which ones pass through a quiet mode. Nothing here is stored."""

from omadigest.core.config import Config
from omadigest.core.effects import Outbox, PassThrough, TakeDown
from omadigest.core.inbox.reader import Reader, urgency_of
from omadigest.core.quiet.live import is_emergency, live_kind
from omadigest.core.quiet.sticky import gets_past, may_take_down
from omadigest.core.records.arrival import Notification
from omadigest.core.records.desktop import Desktop
from omadigest.core.records.item import Origin
from omadigest.core.records.vocabulary import Live, Urgency


def let_through(
    notification: Notification,
    origin: Origin,
    desktop: Desktop,
    reader: Reader,
    config: Config,
    outbox: Outbox,
) -> bool:
    """Returns whether the user gets to see it, as itself or as a copy."""
    if not desktop.has_server or desktop.user_dnd:
        return False
    is_up = gets_past(notification, desktop)
    if not desktop.holding or (is_up and not may_take_down(origin, desktop)):
        return True
    reason = _reason(notification, origin, reader, config)
    if is_up and not reason:
        outbox.add(TakeDown(notification=notification))
    elif reason and not is_up:
        outbox.add(PassThrough(origin=origin, notification=notification, live=reason))
    # A critical battery is still owed its alert, which then takes the copy's place.
    is_dying = reason == Live.POWER and urgency_of(notification) is Urgency.CRITICAL
    return bool(reason) and not (is_dying and config.privacy.mode(origin).keeps_text)


def _reason(notification: Notification, origin: Origin, reader: Reader, config: Config) -> str:
    settings = config.settings.quiet
    sent, parts = reader.glance(notification, origin)
    live = live_kind(notification, sent, parts, config)
    is_unread = not config.privacy.mode(origin).keeps_text
    if live is None and is_unread and is_emergency(notification, sent, parts, config):
        live = Live.CRITICAL
    if live is not None and settings.passes(live):
        return live
    if any(origin.is_named(config.profiles.app_id(app)) for app in settings.always_apps):
        return "listed"
    # "Mira" covers "Mira Okafor", but not "Miranda".
    author = f"{parts.author.casefold()} "
    names = (name.strip().casefold() for name in settings.always_people)
    return "listed" if any(author.startswith(f"{name} ") for name in names if name) else ""
