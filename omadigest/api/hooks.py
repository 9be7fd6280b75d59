"""What a coding agent's hook tells."""

from omadigest.api.base import Call, Count, Filled, shape
from omadigest.api.items import Pushed


@shape
class HookCall(Call[Pushed]):
    app: Filled
    session: Filled
    project: str = ""
    waits_for: str = ""
    """Empty once it has moved on."""
    processes: list[Count] | None = None
    window: Count = 0
    tmux_socket: str = ""
    tmux_pane: str = ""
