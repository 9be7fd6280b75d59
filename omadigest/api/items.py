"""Retained items."""

from omadigest.api.base import Call, Count, Filled, Moment, shape


@shape
class ItemView:
    id: str
    at: str
    source: str
    app: str
    app_label: str
    title: str
    body: str
    urgency: str
    intent: str | None
    entities: list[str]
    group: str | None
    noise: bool
    promo: bool
    repeats: int
    privacy: str
    event_at: str | None
    pending: bool
    author: str
    place: str
    direct: bool
    need: str
    because: list[str]


@shape
class ItemList:
    items: list[ItemView]


@shape
class ItemPage(ItemList):
    total: int


@shape
class ItemsCall(Call[ItemPage]):
    app: str | None = None
    limit: Count | None = None


@shape
class Pushed:
    item: ItemView | None
    """None if its app is ignored."""
    warning: str = ""


@shape
class PushCall(Call[Pushed]):
    title: Filled
    app: str = ""
    body: str = ""
    category: str = ""
    urgency: str = "normal"
    topic: str = ""
    link: str = ""
    event_at: Moment | None = None


@shape
class FixtureLine:
    id: str
    at: str
    app_name: str
    summary: str
    body: str
    hints: dict[str, int]


@shape
class FixtureLines:
    notifications: list[FixtureLine]


@shape
class RecordCall(Call[FixtureLines]):
    with_text: bool = False
