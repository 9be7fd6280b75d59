"""What the broker will come back to, and what it has decided."""

from omadigest.api.base import Call, shape


@shape
class WatchView:
    id: str
    kind: str
    subject: str
    reason: str
    wake_at: str
    revisits: int
    hidden: bool
    entry: str | None
    """The one that is snoozed."""
    apps: list[str]
    sources: list[str]


@shape
class WatchList:
    watches: list[WatchView]


@shape
class WatchesCall(Call[WatchList]):
    pass


@shape
class HideWatchCall(Call[WatchList]):
    id: str
    hidden: bool = True


@shape
class CancelWatchCall(Call[WatchList]):
    id: str


@shape
class DecisionView:
    id: str
    at: str
    trigger: str
    action: str
    author: str
    sources: list[str]
    reason: str


@shape
class DecisionList:
    decisions: list[DecisionView]


@shape
class DecisionsCall(Call[DecisionList]):
    pass
