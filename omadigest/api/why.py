"""Why an entry is there, and its sources."""

from omadigest.api.base import Call, shape
from omadigest.api.memory import EventView


@shape
class MatchedRule:
    id: str
    name: str
    action: str


@shape
class WhyView:
    id: str
    reasons: list[str]
    citations: int
    subject: str
    apps: list[str]
    rule: MatchedRule | None
    entities: list[str]
    related: list[EventView]


@shape
class WhyCall(Call[WhyView]):
    id: str


@shape
class CitationView:
    id: str
    at: str
    app: str
    app_label: str
    title: str
    body: str
    repeats: int


@shape
class CitationPage:
    citations: list[CitationView]
    total: int


@shape
class CitationsCall(Call[CitationPage]):
    id: str
    app: str | None = None
    """With an app, the id is a digest's, and the citations are of that app's rest."""
