"""Going from an entry to where it came from, and answering it."""

from omadigest.api.base import Call, Filled, shape
from omadigest.api.entries import EntryList, WayView


@shape
class GoCall(Call[WayView]):
    id: str
    print: bool = False
    """Only say how."""
    token: str = ""
    """An activation token, with which the app may take the focus."""
    opens_links: bool = False
    """If the way is a link, the caller opens it."""


@shape
class ReplyCall(Call[EntryList]):
    id: str
    text: Filled
