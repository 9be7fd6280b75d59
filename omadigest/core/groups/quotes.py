"""An item in one line, in its sender's own words."""

import re
from dataclasses import replace
from urllib.parse import urlsplit

from omadigest.core import limits
from omadigest.core.groups.subjects import entity_label, own_subject
from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import Cue
from omadigest.core.wording import one_line

_LINK = re.compile(r"https?://[^\s<>()]*[^\s<>().,;:!?]")
_REPLY_PREFIX = re.compile(r"^(?:(?:re|fwd?|aw|wg|tr|rv|res)\s?:\s*)+", re.IGNORECASE)
_LEADING_MENTION = re.compile(r"^@[\w.-]+[,:]?\s+(?=\S)")
_FORGE_SUBJECT = re.compile(r"^\[([\w.-]+/[\w.-]+)\] (.+) \((?:PR|Issue|Discussion) (#\d+)\)$")
_TRACKER_SUBJECT = re.compile(r"^(?:\[\w+\] )?[(\[]([A-Z][A-Z0-9]{1,9}-\d+)[)\]]")
# The entry's section and intent say this already.
_STAMP = re.compile(
    r"^(?:\[(?:ext|external|action (?:required|needed))\]:? ?|action (?:required|needed) ?[:-] )+(?=\S)",
    re.IGNORECASE,
)
_GREETING = re.compile(r"^(?:hi|hiya|hey|hello|dear)(?: (?-i:[A-Z])[\w.]*){0,2}[,!] (?=.{12})", re.IGNORECASE)
_ENOUGH = 12
_SHORT_HEADLINE = 72


def label(item: Item) -> str:
    """A short name for what the item is about, from its own text alone."""
    if item.entities and not own_subject(item).startswith("url:"):
        name = entity_label(own_subject(item))
    elif item.conversation:
        name = item.place or item.author
    else:
        name = heading_of(item) or item.place or item.author
    return one_line(name or item.origin.label, limits.SUBJECT_LENGTH)


def quote(item: Item) -> tuple[str, str]:
    """A headline that says who and what, and the text that did not fit in it."""
    heading, message = heading_of(item), _GREETING.sub("", _readable(item.message, item))
    if Cue.DIRECT in item.cues and item.conversation:
        message = _LEADING_MENTION.sub("", message)
    # A bot's name adds nothing to a line that the app's name will stand beside.
    is_bot = Cue.AUTOMATED in item.cues and bool(item.conversation or item.entities)
    who = "" if is_bot else item.author
    speaker = who or ("" if item.conversation or item.entities else item.place)
    prefix = f"{speaker}: " if speaker and not _names(heading, speaker) else ""

    # A heading of a word or two, such as "Error", says nothing without its message.
    if len(heading) >= _ENOUGH and message and len(prefix + heading + message) > _SHORT_HEADLINE:
        return one_line(prefix + heading, limits.HEADLINE_LENGTH), message
    said = " — ".join(filter(None, (heading, message))) or _readable(item.body or item.title, item)
    line = prefix + said if said else item.origin.label
    headline = one_line(line, limits.HEADLINE_LENGTH)
    return headline, "…" + line[len(headline) - 1 :].strip(" ,;:") if len(line) > len(headline) else ""


def own_words(item: Item) -> str:
    """What it says, for a row that names who said it elsewhere."""
    return one_line(" ".join(quote(replace(item, author="", place=""))), limits.HEADLINE_LENGTH)


def quote_beside(item: Item, lead: Item) -> str:
    """One line, without a heading that only says again what the lead is about."""
    is_same_matter = heading_of(item) == heading_of(lead) or not set(item.entities).isdisjoint(lead.entities)
    says_enough = len(item.message) >= _ENOUGH and not item.message.startswith("http")
    return quote(replace(item, heading="") if is_same_matter and says_enough else item)[0]


def _names(heading: str, speaker: str) -> bool:
    return heading.startswith(speaker) or f" {speaker}:" in heading


def heading_of(item: Item) -> str:
    subject = _STAMP.sub("", _REPLY_PREFIX.sub("", _readable(item.heading, item)))
    if not subject.startswith(("[", "(")):
        return subject
    return _TRACKER_SUBJECT.sub(r"\1", _FORGE_SUBJECT.sub(r"\1\3 \2", subject))


def _readable(text: str, item: Item) -> str:
    shown = text[: limits.HEADLINE_LENGTH + limits.DETAIL_LENGTH]

    def unless_said(link: re.Match[str]) -> str:
        name = _link_label(link[0], item)
        return "" if name in _LINK.sub("", shown) else name

    return " ".join((_LINK.sub(unless_said, shown) if "://" in shown else shown).split())


def _link_label(link: str, item: Item) -> str:
    """A link reads as the pull request or ticket that it leads to, or else as its host."""
    path = link.lower()
    for entity in item.entities:
        name = entity_label(entity)
        parts = re.split(r"[#!]", name.lower())
        if not entity.startswith("url:") and all(re.search(rf"/{re.escape(p)}\b", path) for p in parts):
            return name
    try:
        return urlsplit(link).hostname or link
    except ValueError:
        return link
