"""Disk space."""

import os
from collections.abc import Sequence
from pathlib import Path

from omadigest.adapters.blocking import off_loop
from omadigest.adapters.sources.feed import Feed, FeedReading
from omadigest.adapters.sources.system.condition import condition, healthy, undecided
from omadigest.core import limits
from omadigest.core.records.base import Instant
from omadigest.core.records.finding import Finding
from omadigest.core.records.vocabulary import Urgency

_GB = 10**9
_LOW_SHARE, _LOW_AT_MOST = 0.05, 10 * _GB
_FULL_SHARE, _FULL_AT_MOST = 0.01, 1 * _GB
# A disk that hovers about the threshold is reported once.
_RECOVERY = 1.5


class Disks(Feed):
    def __init__(self, name: str, folders: Sequence[str]) -> None:
        super().__init__(name)
        self._folders = folders

    async def read(self, now: Instant) -> FeedReading:
        return await off_loop(self._measure)

    def _measure(self) -> FeedReading:
        disks: dict[tuple[int, int], Finding] = {}
        troubles = []
        for folder in self._folders:
            try:
                disk = os.statvfs(Path(folder).expanduser())
            except (OSError, RuntimeError):
                troubles.append(f"{folder} cannot be read.")
                continue
            # The image of an immutable system is always full. Subvolumes differ in device, but not in size.
            if disk.f_blocks and not disk.f_flag & os.ST_RDONLY:
                finding = assess(folder, disk.f_bavail * disk.f_frsize, disk.f_blocks * disk.f_frsize)
                disks.setdefault((disk.f_blocks, disk.f_frsize), finding)
        return FeedReading(
            findings=list(disks.values()),
            whole=not troubles,
            trouble=" ".join(troubles),
            again_in=limits.SYSTEM_POLL,
        )


def assess(folder: str, free: int, size: int) -> Finding:
    thing, left = f"disk {folder}", f"{free / _GB:.1f} GB free of {size / _GB:.0f} GB"
    low = min(size * _LOW_SHARE, _LOW_AT_MOST)
    if free < min(size * _FULL_SHARE, _FULL_AT_MOST):
        return condition(
            thing, 2, f"Disk almost full on {folder}", left, category="attention", urgency=Urgency.CRITICAL
        )
    if free < low:
        return condition(thing, 1, f"Low disk space on {folder}", left, category="attention")
    return (
        undecided(thing) if free < low * _RECOVERY else healthy(thing, f"Enough disk space again on {folder}")
    )
