"""Entries, and what the user does with them."""

from omadigest.api.base import Call, Count, Minutes, shape


@shape
class WayView:
    via: str
    """`action`, `link`, `app`, `list` or `none`."""
    target: str
    label: str
    """For its button. Empty if there is no way."""


@shape
class EntryView:
    id: str
    headline: str
    detail: str
    intent: str
    needs_you: bool
    sources: list[str]
    digest: str | None
    at: str
    apps: list[str]
    """Their labels."""
    app_ids: list[str]
    subject: str
    subject_id: str
    count: int
    state: str
    pending: bool
    """No digest has it yet."""
    link: str
    link_host: str
    event_at: str | None
    due: str | None
    """When it has to be done by. A day with no time means 17:00."""
    by_model: bool
    snoozed_until: str | None
    useful: bool | None
    shareable: bool
    author: str
    place: str
    words: str
    """What it says, without who said it."""
    need: str
    opened: bool
    section: str
    """`now`, `people`, `todo`, `older`, `snoozed`, `handled`, or `none` if it does not need the user."""
    closed_at: str | None
    closed_because: str
    go: WayView
    can_reply: bool


@shape
class EntryList:
    entries: list[EntryView]


@shape
class EntryPage(EntryList):
    total: int


@shape
class OpenCall(Call[EntryPage]):
    limit: Count | None = None
    offset: Count = 0
    outside: str | None = None
    """A digest whose entries to leave out."""
    all: bool = False
    """Also the snoozed and the handled ones."""
    numbered: bool = False
    """From now on, 1, 2 and so on stand for these entries' ids."""


@shape
class Headlines:
    headlines: list[str]
    """Of the first few open entries. Empty whenever an alert would hide its text."""


@shape
class HeadlinesCall(Call[Headlines]):
    pass


@shape
class EntryCall(Call[EntryList]):
    id: str


@shape
class DoneCall(Call[EntryList]):
    id: str | None = None
    ids: list[str] | None = None
    all: bool = False
    older_than_minutes: Minutes | None = None


@shape
class Undone(EntryList):
    step: str
    """What was taken back: `done`, `snooze`, `reopen`, `seen`, `mute` or a verdict. Empty for a reopening."""


@shape
class UndoCall(Call[Undone]):
    id: str | None = None
    """The entry to reopen. Without one, the last step is taken back."""


@shape
class SnoozeCall(Call[EntryList]):
    id: str | None = None
    ids: list[str] | None = None
    minutes: Minutes | None = None
    until: str | None = None
    """As typed: "tomorrow", "monday 9:00", "1h30m"."""


@shape
class FeedbackCall(Call[EntryList]):
    id: str
    useful: bool


@shape
class MarkedSeen:
    seen: int


@shape
class SeenCall(Call[MarkedSeen]):
    pass
