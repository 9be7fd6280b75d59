"""Whether the user sees a popup, and which ones pass through a quiet mode. Nothing here is stored."""

from omadigest.core.broker.context import Context
from omadigest.core.effects import PassThrough
from omadigest.core.inbox.reader import urgency_of
from omadigest.core.records.arrival import Notification
from omadigest.core.records.item import Origin
from omadigest.core.records.vocabulary import Urgency


def let_through(context: Context, notification: Notification, origin: Origin) -> bool:
    """Returns whether the user gets to see it, as itself or as a copy."""
    desktop = context.desktop
    if not desktop.has_server or desktop.user_dnd:
        return False
    if not desktop.holding or (desktop.critical_shows and urgency_of(notification) is Urgency.CRITICAL):
        return True
    reason = _reason(context, notification, origin)
    if reason:
        context.effects.append(PassThrough(origin=origin, notification=notification, live=reason))
    return bool(reason)


def _reason(context: Context, notification: Notification, origin: Origin) -> str:
    reader, settings = context.config.reader, context.config.settings.quiet
    live = reader.live_kind(notification, origin)
    if live is not None and live in settings.pass_through:
        return live
    if any(origin.is_named(reader.profiles.app_id(app)) for app in settings.always_apps):
        return "listed"
    if settings.always_people:
        # "Mira" covers "Mira Okafor", but not "Miranda".
        author = f"{reader.author(notification, origin).casefold()} "
        if any(
            author.startswith(f"{name.strip().casefold()} ")
            for name in settings.always_people
            if name.strip()
        ):
            return "listed"
    return ""
