"""Whether the user sees a popup, and which ones pass through a quiet mode. Nothing here is stored."""

from omadigest.core.config import Config
from omadigest.core.effects import Outbox, PassThrough, TakeDown
from omadigest.core.inbox.reader import Reader, urgency_of
from omadigest.core.quiet.live import is_emergency, live_kind
from omadigest.core.quiet.sticky import gets_past, may_take_down
from omadigest.core.records.arrival import Notification
from omadigest.core.records.base import Instant
from omadigest.core.records.desktop import Desktop
from omadigest.core.records.item import Item, Origin
from omadigest.core.records.rule import RuleAction
from omadigest.core.records.vocabulary import Live, Privacy, Urgency
from omadigest.core.rules.matching import fitting, is_in_time, matches, show_scopes, winner


def let_through(
    notification: Notification,
    origin: Origin,
    desktop: Desktop,
    reader: Reader,
    config: Config,
    outbox: Outbox,
    now: Instant,
) -> bool:
    """Returns whether the user gets to see it, as itself or as a copy."""
    if not desktop.has_server or desktop.user_dnd:
        return False
    is_up = gets_past(notification, desktop)
    if not desktop.holding or (is_up and not may_take_down(origin, desktop)):
        return True
    reason = _reason(notification, origin, reader, config, now)
    if is_up and not reason:
        outbox.add(TakeDown(notification=notification))
    elif reason and not is_up:
        outbox.add(PassThrough(origin=origin, notification=notification, live=reason))
    # A critical battery is still owed its alert, which then takes the copy's place.
    is_dying = reason == Live.POWER and urgency_of(notification) is Urgency.CRITICAL
    return bool(reason) and not (is_dying and config.privacy.mode(origin).keeps_text)


def is_muted(notification: Notification, reader: Reader, config: Config, now: Instant) -> bool:
    """Whether its popup may be closed. What would pass through a quiet mode stays."""
    origin = reader.identify(notification)
    rule = winner(fitting(config, read_in_passing(notification, origin, reader, now), now))
    mutes = rule is not None and rule.action is RuleAction.IGNORE
    return mutes and not _reason(notification, origin, reader, config, now)


def read_in_passing(notification: Notification, origin: Origin, reader: Reader, now: Instant) -> Item:
    """It is read even where its app keeps no text, since none of this is kept."""
    return reader.read(notification, origin, id="popup", at=now, privacy=Privacy.LOCAL)


def _reason(notification: Notification, origin: Origin, reader: Reader, config: Config, now: Instant) -> str:
    settings = config.settings.quiet
    sent, parts = reader.glance(notification, origin)
    live = live_kind(notification, sent, parts, config)
    is_unread = not config.privacy.mode(origin).keeps_text
    if live is None and is_unread and is_emergency(notification, sent, parts, config):
        live = Live.CRITICAL
    if live is not None and settings.passes(live):
        return live
    if not (scopes := list(show_scopes(config, now))):
        return ""
    item = read_in_passing(notification, origin, reader, now)
    is_listed = any(matches(scope, item, config) and is_in_time(scope, item, config) for scope in scopes)
    return "listed" if is_listed else ""
