"""Sources other than notifications."""

from omadigest.api.base import Call, Document, Filled, shape


@shape
class FeedView:
    name: str
    state: str
    note: str
    read_at: str | None


@shape
class CategoryView:
    id: str
    about: str
    enabled: bool


@shape
class SourceView:
    id: str
    label: str
    about: str
    state: str
    note: str
    app: str
    privacy: str
    feeds: list[FeedView]
    enabled: bool
    categories: list[CategoryView]
    own_settings: Document


@shape
class SourceList:
    sources: list[SourceView]


@shape
class SourcesCall(Call[SourceList]):
    pass


@shape
class SetGithubTokenCall(Call[SourceList]):
    token: str
    """An empty one deletes it."""


@shape
class AddCalendarCall(Call[SourceList]):
    location: Filled
    name: str = ""


@shape
class RemoveCalendarCall(Call[SourceList]):
    name: str


@shape
class CheckedFeed(FeedView):
    found: int


@shape
class CheckedSource:
    id: str
    state: str
    note: str
    found: int
    feeds: list[CheckedFeed]


@shape
class CheckSourceCall(Call[CheckedSource]):
    source: str
