"""Volume, brightness, progress bars and now-playing. Few senders flag them, so wording counts too."""

import re

from omadigest.core.intake.senders import Sent, hint
from omadigest.core.intake.signs import Signs
from omadigest.core.records.arrival import Notification
from omadigest.core.records.vocabulary import AppKind, Urgency

_LEVEL_FILLER = re.compile(
    r"\b(?:screen|display|keyboard|master|output|input|level|current|is|now|set|to|at|on|off|up|down|changed"
    r"|increased|decreased|enabled|disabled|switched|[a-z]{2})\b|[\W\d_]"
)
_PERCENT = re.compile(r"(?<![\d.])\d{1,2}(?:\.\d+)? ?%")
_OSD_HINTS = ("x-canonical-private-synchronous", "synchronous", "x-dunst-stack-tag")
_MUSIC_CATEGORIES = ("x-gnome.music", "mpd", "music", "mpris")
_DRAWS_LEVELS = (AppKind.SYSTEM, AppKind.SCRIPT, AppKind.UNKNOWN, AppKind.MEDIA)
_HAS_BARS = (*_DRAWS_LEVELS, AppKind.TERMINAL, AppKind.DEVELOPER, AppKind.PHONE)
_GLANCE = 200
_COMPLETE = 100


def is_level(notification: Notification, sent: Sent, signs: Signs) -> bool:
    """Volume, brightness and the like, which a key changes step by step."""
    if sent.profile.kind not in _DRAWS_LEVELS:
        return False
    words = _glance(sent)
    tags = " ".join(hint(notification, key) for key in _OSD_HINTS).lower()
    if not signs.within("keys.level", f"{tags} {words}"):
        return False
    if "value" in notification.hints or tags.strip():
        return not signs.within("noise.news", words)
    # "Volume 40%" is a level, and "Volume data is 95% full" is not.
    return not _LEVEL_FILLER.sub("", signs.without("keys.level", words))


def is_noise(notification: Notification, sent: Sent, urgency: Urgency, signs: Signs) -> bool:
    kind = sent.profile.kind
    if kind is AppKind.MEDIA or hint(notification, "category") in _MUSIC_CATEGORIES:
        return True
    if kind not in _HAS_BARS:
        return False
    words = _glance(sent)
    if is_level(notification, sent, signs) or signs.opens("noise.playing", words):
        return True
    if urgency is Urgency.CRITICAL:
        return False
    value = notification.hints.get("value")
    has_bar = isinstance(value, int | float) and 0 <= value < _COMPLETE
    is_fleeting = urgency is Urgency.LOW and bool(notification.hints.get("transient")) and not sent.body
    is_progress = "%" in words and _PERCENT.search(words) and signs.within("noise.working", words)
    return bool(has_bar or is_fleeting or is_progress) and not signs.within("noise.news", words)


def is_offer(sent: Sent, signs: Signs) -> bool:
    """An update or an extra. Some are sent as critical, only so that they stay on screen."""
    words = _glance(sent)
    return signs.within("offers.invitation", words) and not signs.within("noise.news", words)


def is_call_log(message: str, signs: Signs) -> bool:
    """A line that a chat app writes in the caller's name."""
    return len(message) < _GLANCE and "\n" not in message and signs.is_line("calls.logged", message.lower())


def _glance(sent: Sent) -> str:
    return f"{sent.title[:_GLANCE]}\n{sent.body[:_GLANCE]}".lower()
