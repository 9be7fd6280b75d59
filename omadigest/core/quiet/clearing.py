"""Which popups are distractions, and the way of clearing one that promises least."""

from collections.abc import Mapping, Set

from omadigest.core import limits
from omadigest.core.assess.patterns import asks_something
from omadigest.core.classify.unwanted import is_declining, is_nag
from omadigest.core.config import Config
from omadigest.core.inbox.reader import Reader
from omadigest.core.quiet.live import live_kind
from omadigest.core.records.arrival import Notification
from omadigest.core.records.base import Instant, record
from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import AppKind
from omadigest.core.rules.matching import fitting

# Its wording is enough to clear a popup. A dismiss button alone is not, since reminders have those too.
_WORDING = 0.6
_DISMISSIBLE = 0.3
_REPLY_ACTION = "inline-reply"
_REPLY_HINTS = ("x-kde-reply-placeholder-text", "x-kde-reply-submit-button-text")
# There, "please rate this" is a person asking, or the name of an event or a ticket.
_NEVER_NAGGING = (AppKind.CHAT, AppKind.MESSENGER, AppKind.CALENDAR, AppKind.TRACKER, AppKind.PAGING)


@record
class Distraction:
    popup: int
    item: Item
    confidence: float
    declining: str | None
    """The key of a button that says no and nothing else. Without one, the popup is just closed."""


def may_read(notification: Notification, config: Config) -> bool:
    """The text of a counted or ignored app decides nothing."""
    return config.privacy.mode(Reader(config).identify(notification)).keeps_text


def next_distraction(
    popups: Mapping[int, Notification], tried: Set[int], config: Config, now: Instant
) -> Distraction | None:
    found = (_candidate(popup, shown, config, now) for popup, shown in popups.items() if popup not in tried)
    sure = [each for each in found if each and each.confidence >= limits.CLEARING_CONFIDENCE]
    return max(sure, key=lambda each: each.confidence, default=None)


def _candidate(popup: int, notification: Notification, config: Config, now: Instant) -> Distraction | None:
    reader = Reader(config)
    if _invites_an_answer(notification) or not may_read(notification, config):
        return None
    origin = reader.identify(notification)
    privacy = config.privacy.mode(origin)
    item = reader.read(notification, origin, id=f"popup_{popup}", at=now, privacy=privacy)
    is_live = live_kind(notification, *reader.glance(notification, origin), config)
    is_wanted = (
        item.is_critical
        or (item.is_trusted and asks_something(item))
        or is_live
        or fitting(config, item, now)
    )
    if item.noise or is_wanted:
        return None
    nags = origin.kind not in _NEVER_NAGGING and is_nag(f"{item.title}\n{item.body}", config.languages)
    # The default action is a click on the popup, whatever its label says.
    buttons = (action for action in notification.actions if action[0] != "default")
    declining = next((key for key, label in buttons if is_declining(label, config.languages)), None)
    confidence = _WORDING * (item.promo or nags) + _DISMISSIBLE * (declining is not None)
    return Distraction(popup=popup, item=item, confidence=confidence, declining=declining)


def _invites_an_answer(notification: Notification) -> bool:
    return (
        len(notification.actions) > limits.CLEARING_ACTIONS
        or any(key.startswith(_REPLY_ACTION) for key, _ in notification.actions)
        or any(hint in notification.hints for hint in _REPLY_HINTS)
    )
