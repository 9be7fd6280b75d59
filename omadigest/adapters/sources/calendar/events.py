"""What one event says, without what calendar services add to it."""

import html
import re

from omadigest.adapters.sources.calendar.occurrence import Occurrence
from omadigest.adapters.sources.calendar.parts import Part
from omadigest.core import limits
from omadigest.core.records.finding import mark_of
from omadigest.core.wording import cut, one_line

# The lines with which Google, Teams and Zoom begin their joining instructions.
_INSTRUCTIONS = re.compile(r"-::~:~::~|_{20}|─{10}|^Join (?:with Google Meet|Zoom Meeting)", re.MULTILINE)
_CALL = re.compile(
    r"https://(?:meet\.google\.com|[\w.-]*zoom\.us/(?:j|my)|teams\.microsoft\.com/(?:l/meetup-join|meet)"
    r"|meet\.jit\.si|[\w.-]*webex\.com|[\w.-]+(?:/index\.php)?/call)/[^\s<>\"]+"
)
_ANCHOR = re.compile(r"<a\s[^<>]*?href=\"([^\"<>]*)\"[^<>]*>", re.IGNORECASE)
_BREAK = re.compile(r"<(?:br ?/?|/p|/li|/div)>", re.IGNORECASE)
_TAG = re.compile(r"</?(?:a|b|i|u|p|ul|ol|li|div|span|strong|em|html-blob)(?:\s[^<>]*)?>", re.IGNORECASE)
_LINK_FIELDS = ("X-GOOGLE-CONFERENCE", "X-MICROSOFT-SKYPETEAMSMEETINGURL", "CONFERENCE")


def describe(event: Part, series: str, slot: object, kind: str, start: float, end: float) -> Occurrence:
    place, notes = _text(event, "LOCATION"), _text(event, "DESCRIPTION")
    call = _CALL.search(f"{place}\n{notes}")
    links = [*(_text(event, field) for field in _LINK_FIELDS), call[0] if call else "", _text(event, "URL")]
    notes = _plain(_INSTRUCTIONS.split(notes, maxsplit=1)[0])
    return Occurrence(
        id=_short(f"{series} {slot}"),
        series=mark_of(series),
        kind=kind,
        start=start,
        end=end,
        earliest=start,
        latest=start,
        doubt="",
        is_free=_text(event, "TRANSP").upper() == "TRANSPARENT"
        or _text(event, "X-MICROSOFT-CDO-BUSYSTATUS").upper() in ("FREE", "OOF"),
        title=one_line(_text(event, "SUMMARY"), limits.TITLE_LENGTH),
        place=one_line(_CALL.sub("", place), limits.HEADLINE_LENGTH),
        notes=cut(_CALL.sub("", notes).strip(), limits.CALENDAR_NOTES),
        link=next(filter(None, links), "")[: limits.LINK_LENGTH],
    )


def _short(name: str) -> str:
    """Cutting it would lose what tells one occurrence from the next."""
    return name if len(name) <= limits.TITLE_LENGTH else mark_of(name)


def _text(event: Part, name: str) -> str:
    return event.text(name)[: 4 * limits.BODY_LENGTH]


def _plain(notes: str) -> str:
    """Google writes HTML where the format says text."""
    if not (_TAG.search(notes) or _BREAK.search(notes)):
        return notes
    shown = _TAG.sub("", _BREAK.sub("\n", notes))
    hidden = [address for address in _ANCHOR.findall(notes) if address not in shown]
    return html.unescape("\n".join([shown, *hidden]))
