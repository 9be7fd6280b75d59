"""Where a coding agent runs."""

from omadigest.core.records.base import record


@record
class Terminal:
    processes: tuple[int, ...] = ()
    """The agent's and its ancestors', nearest first. One of them has the window."""
    window: int = 0
    """The window's id on X11, if the terminal tells it."""
    tmux_socket: str = ""
    tmux_pane: str = ""
