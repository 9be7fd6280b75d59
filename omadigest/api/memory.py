"""Memory: the timeline, search, spans and totals."""

from typing import Annotated, TypeAlias

from omadigest.api.base import Bounds, Call, Moment, shape

Name: TypeAlias = Annotated[str, Bounds(strip_whitespace=True, max_length=200)]


@shape
class EventView:
    id: str
    at: str
    day: str
    kind: str
    subject: str
    subject_id: str | None
    thread: str | None
    thread_size: int
    summary: str
    intent: str | None
    apps: list[str]
    count: int
    digest: str | None
    outcome: str | None


@shape
class EventPage:
    events: list[EventView]
    cursor: str | None
    lean: str | None
    """Only a thread has one."""


@shape
class TimelineCall(Call[EventPage]):
    cursor: str | None = None
    thread: str | None = None


@shape
class SearchResults:
    results: list[EventView]
    more: bool
    """There may be older ones."""


@shape
class SearchCall(Call[SearchResults]):
    text: str = ""
    """Optional only with one of the last three."""
    since: Moment | None = None
    until: Moment | None = None
    app: Name = ""
    author: Name = ""
    needs_me: bool = False


@shape
class SpanView:
    id: str
    start: str
    end: str
    episodes: int
    summary: str


@shape
class SpanList:
    spans: list[SpanView]


@shape
class MemoryCall(Call[SpanList]):
    zoom: str | None = None


@shape
class DayView:
    day: str
    received: int
    digested: int
    interrupted: int


@shape
class WeekView:
    days: list[DayView]


@shape
class WeekCall(Call[WeekView]):
    pass


@shape
class LeanView:
    subject: str
    subject_id: str
    lean: str


@shape
class CalibrationView:
    outcomes: dict[str, int]
    threads: list[LeanView]


@shape
class CalibrationCall(Call[CalibrationView]):
    pass
