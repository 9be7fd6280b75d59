"""What the daemon is doing."""

from omadigest.api.base import Call, Nothing, shape
from omadigest.api.questions import QuestionView


@shape
class StatusView:
    listening: bool
    mode: str
    mode_until: str | None
    mode_reason: str
    """Why the mode started by itself, such as "a meeting and a call". Empty if it was chosen by hand."""
    next_meeting: str | None
    received: int
    backlog: int
    """Heard, but not yet read."""
    pending: int
    needs_you: int
    unread: int
    judge: str
    judge_note: str
    reviews_today: int
    reviews_limit: int
    activity: str
    next_digest: str | None
    first_run: bool
    color_scheme: str
    questions: list[QuestionView]
    holding: bool
    user_dnd: bool
    sources: dict[str, str]
    """The state of each running source, by its id."""
    not_read: list[str]
    problems: list[str]


@shape
class StatusCall(Call[StatusView]):
    pass


@shape
class WelcomedCall(Call[Nothing]):
    pass
