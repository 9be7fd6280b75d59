"""Once a week, with its first scheduled digest, the user is asked about what has waited long."""

from datetime import datetime, tzinfo

from omadigest.core.config import CurrentConfig
from omadigest.core.entries.ages import is_older
from omadigest.core.entries.entries import Entries
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import Digest
from omadigest.core.review.digests import Digests
from omadigest.core.state import Marks


def _week(instant: Instant, zone: tzinfo) -> tuple[int, int]:
    return datetime.fromtimestamp(instant, zone).isocalendar()[:2]


class Weekly:
    def __init__(self, marks: Marks, config: CurrentConfig, entries: Entries, digests: Digests) -> None:
        self._marks = marks
        self._config = config
        self._entries = entries
        self._digests = digests

    def ask_if_due(self, now: Instant) -> Digest | None:
        zone = self._config().zone
        if _week(self._marks.progress.older_asked_at, zone) == _week(now, zone):
            return None
        self._marks.advance(older_asked_at=now)
        older = [entry for entry in self._entries.needing_user(now) if is_older(entry, now, zone)]
        stored = [entry for entry in older if entry.id in self._entries.table]
        return self._digests.ask_about_older(stored, now) if stored else None
