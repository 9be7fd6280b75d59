"""Understanding one message, at a known time."""

from datetime import datetime
from zoneinfo import ZoneInfo

from omadigest.adapters.config import packaged
from omadigest.core.classify.meaning import understand
from omadigest.core.classify.message import Message
from omadigest.core.records.vocabulary import AppKind

BERLIN = ZoneInfo("Europe/Berlin")
TUESDAY_MORNING = datetime(2026, 3, 10, 9, 0, tzinfo=BERLIN)


def meaning_of(text, kind=AppKind.CHAT, *, now=TUESDAY_MORNING, names=("sam",), **fields):
    message = Message(kind=kind, text=text, **fields)
    return understand(message, packaged.languages(), names=names, at=now.timestamp(), zone=now.tzinfo)
