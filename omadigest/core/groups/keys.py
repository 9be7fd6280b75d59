"""The keys by which an item follows earlier ones: its conversation, or its title if that is specific."""

import re

from omadigest.core import limits
from omadigest.core.groups.generic import is_common_subject, is_generic
from omadigest.core.groups.grouping import of_sender
from omadigest.core.intake.layouts import Parts
from omadigest.core.records.item import Origin
from omadigest.core.records.vocabulary import AppKind
from omadigest.core.text.links import MASK

_REPLY = re.compile(
    r"(?<![^ \]:：])(?:re|fwd?|aw|wg|tr|rv|res|enc|sv|答复|回复|回覆|转发|返信|転送)(?:\[\d+\])? ?[:：] ?"
)
# The states of one alert or invitation share the rest of their title.
_STATE = re.compile(
    r"^(?:triggered|acknowledged|resolved|firing|recovered|problem|recovery) ?[:：]"
    r"|\[\W{0,3}(?:firing|resolved|alerting|triggered|recovered|ok|up|down|ext|external|extern)[: \d]*\]:?"
)
_STOCK_TITLES = (AppKind.UNKNOWN, AppKind.SITE, AppKind.PHONE)
_INVITATION = re.compile(
    r"(?:(?:updated )?invitation|accepted|declined|cancell?ed(?: event)?): (.+?)(?: @ .*)?"
)


def conversation_key(origin: Origin, parts: Parts) -> str:
    name = parts.place or parts.author
    if not name or name.casefold() == origin.label.casefold():
        return ""
    return _key("chat", origin, parts.workspace, name, parts.thread)


def topic_key(origin: Origin, kind: AppKind, parts: Parts) -> str:
    """Empty if the heading is generic."""
    title, replies = _REPLY.subn("", " ".join(parts.heading.casefold().split()))
    title = _STATE.sub("", title).strip()
    if invitation := _INVITATION.fullmatch(title):
        title = invitation[1]
    if not title or MASK in title:
        return ""
    if kind is AppKind.CALENDAR:
        return _key("topic", origin, title)
    own_names = f"{origin.label} {origin.app} {origin.via}".casefold()
    if is_generic(title, own_names, is_stock=kind in _STOCK_TITLES):
        return ""
    key = _key("topic", origin, parts.place, title)
    # Every shop sends "Order confirmation", so only a reply may take it up from another sender.
    is_own = kind is AppKind.MAIL and not replies and parts.author and is_common_subject(title)
    return of_sender(key, parts.author) if is_own else key


def is_reply(heading: str) -> bool:
    return _REPLY.search(heading.casefold()) is not None


def named_topic(origin: Origin, name: str) -> str:
    """The key of a topic that a source has named itself."""
    return _key("topic", origin, name)


def _key(kind: str, origin: Origin, *names: str) -> str:
    path = "/".join(" ".join(name.casefold().split()) for name in names if name)
    return f"{kind}:{origin.app}/{path[: limits.SNAPSHOT_LENGTH]}"
