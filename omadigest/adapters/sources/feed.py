"""A feed is one thing that a source reads, such as one calendar. Each is read, and fails, by itself."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Sequence

from omadigest.api.errors import OutOfReachError
from omadigest.core.records.base import Instant, record
from omadigest.core.records.busy import Booking
from omadigest.core.records.finding import HEALTHY, Finding


class UnavailableError(OutOfReachError):
    """This machine does not have what the feed reads."""


@record
class FeedReading:
    findings: Sequence[Finding]
    read: Sequence[Finding] = ()
    """What the user has read at the source."""
    whole: bool = True
    """Whatever is not among the findings no longer exists."""
    trouble: str = ""
    """What went wrong with a part of it."""
    remark: str = ""
    """Worth knowing, though nothing is missed because of it."""
    again_in: float | None = None
    """None for a feed that only needs reading when it is stirred."""

    @property
    def found(self) -> int:
        """How many things a first read would report."""
        return sum(bool(finding.report) and finding.level != HEALTHY for finding in self.findings)


class Feed(ABC):
    is_agenda = False
    """Its reports are about the future, so they are revised and withdrawn instead of followed by others."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.stirred = asyncio.Event()
        """Set to be read soon."""
        self.bookings: list[Booking] | None = None
        """When the user is in meetings, once a calendar has been read."""
        self.not_before: Instant = 0
        """When the other side allows the next read."""

    @abstractmethod
    async def read(self, now: Instant) -> FeedReading:
        """Changes nothing. An OmaDigestError becomes the status, so it must not quote what was read."""

    def close(self) -> None:  # noqa: B027
        """Lets go of any connection."""
