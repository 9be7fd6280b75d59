"""Whether an item needs the user. It is made in `assess/`, and everything else only reads it."""

from dataclasses import field
from enum import StrEnum

from omadigest.core.records.base import record

# Scores rank entries, and decide what memory keeps longest.
IDLE = 0
NOTABLE = 10
NEEDS_YOU = 50
CRITICAL = 100


class Need(StrEnum):
    ALERT = "alert"  # it cannot wait an hour
    DIGEST = "digest"  # the user must answer, decide, do or knowingly accept something
    NONE = "none"


@record
class Assessment:
    need: Need = Need.NONE
    score: int = IDLE
    because: tuple[str, ...] = field(default=(), repr=False)
