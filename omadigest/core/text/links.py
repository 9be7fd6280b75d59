"""Finds web links in running text, and gives each page one spelling."""

import re
from collections.abc import Iterator
from dataclasses import field

from omadigest.core import limits
from omadigest.core.records.base import record

MASK = "••••"
"""What stands in for a secret."""

# CJK text follows a link without a space, so it ends one.
_LINK = re.compile(r"(?i:https?)://[^\s<>\"`|\\^\u2018-\u201f«»\u2600-\U0010ffff]+")
_PARTS = re.compile(r"(?P<host>[\w.:\[\]-]+)(?P<path>/[^?#]*)?(?:\?(?P<query>[^#]*))?(?:#(?P<fragment>.*))?")
_TRACKING = re.compile(r"utm_\w+|fbclid|gclid|mc_[ce]id|igshid|si|usp|ref_src|\w*referrer\w*")
# Nearly every mail has one of these.
_FOOTER = re.compile(
    r"unsubscribe|opt-?out|/(?:preferences|notifications|settings|privacy|terms|help|login)/?$|//[^/]+/view$"
)
_SAME_SITE = re.compile(r"^url:https?://(?:www\.|m\.)?")
# What follows a document's id only says how to show it.
_DOCUMENT = re.compile(
    r"(?:docs|drive)\.google\.com/.{0,40}?d/(?:e/)?([\w-]{8,})|figma\.com/\w+/(\w{8,})"
    r"|notion\.\w+/[^?]{0,300}([0-9a-f]{32})|(?:youtu\.be/|youtube\.com/watch\?v=)([\w-]+)"
    r"|(.{1,300}/job/[^/]{1,100}/\d+)/\w+$"
)
_OPENERS = {")": "(", "]": "[", "}": "{"}
_ELLIPSES = ("…", "...")


@record
class Link:
    start: int
    address: str = field(repr=False)
    whole: bool
    """It was neither cut short nor masked, and it names a host."""


def find_links(text: str) -> Iterator[Link]:
    if "://" not in text:
        return
    for found in _LINK.finditer(text):
        address = _without_punctuation(found[0])
        is_cut = address.endswith("…") or found[0].startswith(_ELLIPSES, len(address))
        is_sound = MASK not in address and len(address) <= limits.LINK_LENGTH
        whole = is_sound and not is_cut and _PARTS.fullmatch(address.partition("://")[2]) is not None
        yield Link(start=found.start(), address=address, whole=whole)


def first_link(text: str) -> str:
    """The first link that can be opened. One whose query held a secret is given without its query."""
    for link in find_links(text):
        page, _, query = link.address.partition("?")
        if link.whole or (MASK in query and MASK not in page):
            return link.address if link.whole else page
    return ""


def normalise(address: str) -> str:
    """A whole link without what does not change the page: tracking, an anchor, a final slash."""
    scheme, _, rest = address.partition("://")
    parts = _PARTS.fullmatch(rest)
    if parts is None:
        return address
    host = parts["host"].lower().removesuffix(":443" if scheme.lower() == "https" else ":80")
    pairs = (parts["query"] or "").split("&")
    query = "&".join(pair for pair in pairs if pair and not _TRACKING.fullmatch(pair.partition("=")[0]))
    # Single-page apps keep their route in the fragment.
    route = f"#{parts['fragment']}" if "/" in (parts["fragment"] or "") else ""
    return f"{scheme.lower()}://{host}{(parts['path'] or '').rstrip('/')}{'?' if query else ''}{query}{route}"


def names_something(address: str) -> bool:
    """A home page or a footer's link is shared by texts that have nothing else in common."""
    return "/" in address.partition("://")[2].replace("?", "/") and not _FOOTER.search(address)


def page_key(entity: str) -> str:
    """What the entities of one page have in common. Any other key stays as it is."""
    if not entity.startswith("url:"):
        return entity
    page = _SAME_SITE.sub("", entity)
    document = _DOCUMENT.match(page)
    return f"url:{document[document.lastindex or 0] if document else page}"


def _without_punctuation(address: str) -> str:
    """Drop the sentence's punctuation, but keep a bracket that the link itself opened."""
    spare = {closer: address.count(closer) - address.count(opener) for closer, opener in _OPENERS.items()}
    end = len(address)
    while (last := address[end - 1]) in ".,;:!?'*" or spare.get(last, 0) > 0:
        if last in spare:
            spare[last] -= 1
        end -= 1
    return address[:end]
