"""Entries as the panel lists them: in rows of two lines, under headings."""

from omadigest.api.base import Call, shape
from omadigest.api.digests import RestView
from omadigest.api.entries import WayView
from omadigest.api.questions import QuestionView


@shape
class RowView:
    id: str
    """Its entry's."""
    headline: str
    title: str
    """Who wrote it, or else what it is about."""
    where: str
    line: str
    """Their own words. It never repeats the title."""
    app: str
    app_kind: str
    app_names: list[str]
    """What the app's desktop entry may be called, the likeliest first."""
    intent: str
    at: str
    event_at: str | None
    due: str | None
    sources: int
    vip: bool
    unseen: bool
    """It is in no digest that was read, and was not marked seen."""
    opened: bool
    by_model: bool
    section: str
    snoozed_until: str | None
    closed_because: str
    digest: str | None
    subject: str
    subject_id: str
    shareable: bool
    go: WayView
    can_reply: bool


@shape
class ShelfView:
    id: str
    title: str
    count: int
    folds: bool
    """It starts folded."""
    rows: list[str]
    """Their ids. Empty for `handled`, unless those were asked for."""


@shape
class RowList:
    shelves: list[ShelfView]
    rows: list[RowView]


@shape
class TriageView(RowList):
    handled_today: int


@shape
class TriageCall(Call[TriageView]):
    handled: bool = False


@shape
class DigestRows(RowList):
    id: str | None
    at: str | None
    title: str
    author: str
    rest: list[RestView]
    questions: list[QuestionView]


@shape
class ReadDigestCall(Call[DigestRows]):
    id: str | None = None
    """It is marked read. Without one, there is only what is open."""
    ranked: bool = False
    """All that is open comes first as one list, and then what else the digest has."""
    earlier: bool = False
    """The digest keeps its own sections, after what is open from before."""


@shape
class RowCall(Call[RowList]):
    id: str
