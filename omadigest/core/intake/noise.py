"""Volume, brightness, progress bars and now-playing. Few senders flag them, so wording counts too."""

import re

from omadigest.core.intake.senders import Sent, hint
from omadigest.core.records.arrival import Notification
from omadigest.core.records.vocabulary import AppKind, Urgency

_LEVEL = (
    r"volume[n]?|vol|brightness|backlight|(?:un)?muted?|mic(?:rophone)?|audio|sound|speakers?|layout"
    r"|(?:caps|num|scroll) ?lock|touchpad|lautstärke|helligkeit|stumm\w*|mikrofon|luminosité|muet|sourdine"
    r"|brillo|brilho|silenciado|mudo|micrófono|microfone|音量|明るさ|輝度|亮度|ミュート|静音|靜音"
)
_LEVEL_WORD = re.compile(rf"(?<![a-z])(?:{_LEVEL})(?![a-z])")
_LEVEL_FILLER = re.compile(
    r"\b(?:screen|display|keyboard|master|output|input|level|current|is|now|set|to|at|on|off|up|down|changed"
    r"|increased|decreased|enabled|disabled|switched|[a-z]{2})\b|[\W\d_]"
)
_NOW_PLAYING = re.compile(
    r"[♪♫🎵🎶]|(?:now playing|currently playing|aktuelle wiedergabe|lecture en cours|reproduciendo"
    r"|tocando agora|再生中|正在播放)"
)
_PERCENT = re.compile(r"(?<![\d.])\d{1,2}(?:\.\d+)? ?%")
_WORKING = re.compile(
    r"\b(?:(?:down|up)load|copy|mov|sync|transferr|extract|install|encod|render|index|compress|process)ing\b"
    r"|progress|fortschritt|téléchargement|descargando|copiando|baixando|ダウンロード中|コピー中|正在"
)
# Gauges and failures are drawn with a bar too, and they are news.
_NEWS = re.compile(
    r"batter|bater|akku|バッテリー|电池|電池|电量|\b(?:disk|space|full|memory|temperature|quota)\b"
    r"|fail|error|fehl|erreur|échec|falh|失敗|失败|finished|completed|\bdone\b"
)
_OSD_HINTS = ("x-canonical-private-synchronous", "synchronous", "x-dunst-stack-tag")
_MUSIC_CATEGORIES = ("x-gnome.music", "mpd", "music", "mpris")
_DRAWS_LEVELS = (AppKind.SYSTEM, AppKind.SCRIPT, AppKind.UNKNOWN, AppKind.MEDIA)
_HAS_BARS = (*_DRAWS_LEVELS, AppKind.TERMINAL, AppKind.DEVELOPER, AppKind.PHONE)
_GLANCE = 200
_COMPLETE = 100


def is_level(notification: Notification, sent: Sent) -> bool:
    """Feedback for a key that the user just pressed."""
    if sent.profile.kind not in _DRAWS_LEVELS:
        return False
    words = _glance(sent)
    tags = " ".join(hint(notification, key) for key in _OSD_HINTS).lower()
    if not _LEVEL_WORD.search(f"{tags} {words}"):
        return False
    if "value" in notification.hints or tags.strip():
        return not _NEWS.search(words)
    # "Volume 40%" is a level, and "Volume data is 95% full" is not.
    return not _LEVEL_FILLER.sub("", _LEVEL_WORD.sub(" ", words))


def is_noise(notification: Notification, sent: Sent, urgency: Urgency) -> bool:
    kind = sent.profile.kind
    if kind is AppKind.MEDIA or hint(notification, "category") in _MUSIC_CATEGORIES:
        return True
    if kind not in _HAS_BARS:
        return False
    words = _glance(sent)
    if is_level(notification, sent) or _NOW_PLAYING.match(words):
        return True
    if urgency is Urgency.CRITICAL:
        return False
    value = notification.hints.get("value")
    has_bar = isinstance(value, int | float) and 0 <= value < _COMPLETE
    is_fleeting = urgency is Urgency.LOW and bool(notification.hints.get("transient")) and not sent.body
    is_progress = "%" in words and _PERCENT.search(words) and _WORKING.search(words)
    return bool(has_bar or is_fleeting or is_progress) and not _NEWS.search(words)


def _glance(sent: Sent) -> str:
    return f"{sent.title[:_GLANCE]}\n{sent.body[:_GLANCE]}".lower()
