"""Entries, and what the user does with them."""

from omadigest.api.base import Call, Count, Minutes, shape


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
    by_model: bool
    snoozed_until: str | None
    useful: bool | None
    shareable: bool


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


@shape
class EntryCall(Call[EntryList]):
    id: str


@shape
class DoneCall(Call[EntryList]):
    id: str


@shape
class UndoCall(Call[EntryList]):
    id: str


@shape
class SnoozeCall(Call[EntryList]):
    id: str
    minutes: Minutes | None = None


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
