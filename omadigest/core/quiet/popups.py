"""Whether the user sees a popup, and which ones pass through a quiet mode. Nothing here is stored."""

from omadigest.core.config import Config
from omadigest.core.effects import Outbox, PassThrough
from omadigest.core.inbox.reader import Reader, urgency_of
from omadigest.core.quiet.live import live_kind
from omadigest.core.records.arrival import Notification
from omadigest.core.records.desktop import Desktop
from omadigest.core.records.item import Origin
from omadigest.core.records.vocabulary import Urgency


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
    if not desktop.holding or (desktop.critical_shows and urgency_of(notification) is Urgency.CRITICAL):
        return True
    reason = _reason(notification, origin, reader, config)
    if reason:
        outbox.add(PassThrough(origin=origin, notification=notification, live=reason))
    return bool(reason)


def _reason(notification: Notification, origin: Origin, reader: Reader, config: Config) -> str:
    settings = config.settings.quiet
    sent, parts = reader.glance(notification, origin)
    live = live_kind(notification, sent, parts, config.secrets)
    if live is not None and live in settings.pass_through:
        return live
    if any(origin.is_named(config.profiles.app_id(app)) for app in settings.always_apps):
        return "listed"
    # "Mira" covers "Mira Okafor", but not "Miranda".
    author = f"{parts.author.casefold()} "
    names = (name.strip().casefold() for name in settings.always_people)
    return "listed" if any(author.startswith(f"{name} ") for name in names if name) else ""
