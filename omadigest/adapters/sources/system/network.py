"""Whether the machine is online, from NetworkManager."""

from collections.abc import Mapping
from typing import Any

from omadigest.adapters.bus.connection import Connection, Target
from omadigest.adapters.sources.feed import FeedReading
from omadigest.adapters.sources.system.condition import condition, healthy, undecided
from omadigest.adapters.sources.system.signalled import SignalledFeed
from omadigest.core import limits
from omadigest.core.records.base import Instant

_MANAGER = "org.freedesktop.NetworkManager"
_ASLEEP, _LOCAL_ONLY, _ONLINE = 10, 50, 70


class Network(SignalledFeed):
    service = "NetworkManager"
    watched = Target(_MANAGER, "/org/freedesktop/NetworkManager", _MANAGER)
    _down_since: Instant | None = None

    def _matters(self, changed: Mapping[str, Any]) -> bool:
        return "State" in changed

    async def _look(self, bus: Connection, now: Instant) -> FeedReading:
        state = await bus.get(self.watched, "State")
        if not _ASLEEP < state < _ONLINE:
            self._down_since = None
            finding = healthy("network", "Back online") if state >= _ONLINE else undecided("network")
            return FeedReading(findings=[finding])
        # Waking up and changing networks pass through here too.
        self._down_since = min(self._down_since or now, now)
        if (wait := self._down_since + limits.NETWORK_SETTLE - now) > 0:
            return FeedReading(findings=[undecided("network")], again_in=wait)
        title = "Connected, but without internet access" if state >= _LOCAL_ONLY else "Network offline"
        return FeedReading(findings=[condition("network", 1, title, category="system")])
