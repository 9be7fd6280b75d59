"""What the user is busy with, as grounds for a quiet mode that starts by itself."""

from enum import StrEnum

from omadigest.core.records.base import Instant, record


class Cause(StrEnum):
    MEETING = "meeting"
    SHARING = "sharing"
    CALL = "call"
    HOURS = "hours"


@record
class Busy:
    cause: Cause
    until: Instant | None = None
    """None for what ends when it ends, as a call does."""


@record
class Booking:
    """The time that a meeting takes. It holds no text."""

    start: Instant
    end: Instant


@record
class Capture:
    sharing: bool = False
    call: bool = False
