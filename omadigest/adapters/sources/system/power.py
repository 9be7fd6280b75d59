"""The battery and mains power, from UPower."""

from collections.abc import Mapping
from typing import Any

from omadigest.adapters.bus.connection import Connection, Target
from omadigest.adapters.sources.feed import FeedReading
from omadigest.adapters.sources.system.condition import condition, healthy
from omadigest.adapters.sources.system.signalled import SignalledFeed
from omadigest.core import limits
from omadigest.core.records.base import Instant
from omadigest.core.records.vocabulary import Urgency
from omadigest.core.wording import counted

_UPOWER = "org.freedesktop.UPower"
# UPower's own warning levels, which follow the thresholds that the user has set there.
_LOW, _CRITICAL = 3, 4


class Battery(SignalledFeed):
    service = "UPower"
    starts_on_demand = True
    watched = Target(_UPOWER, "/org/freedesktop/UPower/devices/DisplayDevice", f"{_UPOWER}.Device")

    def _matters(self, changed: Mapping[str, Any]) -> bool:
        return "WarningLevel" in changed

    async def _look(self, bus: Connection, now: Instant) -> FeedReading:
        battery = await bus.get_all(self.watched)
        level = min(battery["WarningLevel"], _CRITICAL)
        if level < _LOW:
            return FeedReading(findings=[healthy("battery", "Battery is no longer low")])
        left = f"{battery['Percentage']:.0f}% left"
        if minutes := battery["TimeToEmpty"] // limits.MINUTE:
            left += f", about {counted(minutes, 'minute')}"
        title, urgency = "Battery low", Urgency.NORMAL
        if level == _CRITICAL:
            title, urgency = "Battery critically low", Urgency.CRITICAL
        return FeedReading(
            findings=[condition("battery", level, title, left, category="attention", urgency=urgency)]
        )


class Mains(SignalledFeed):
    service = "UPower"
    starts_on_demand = True
    watched = Target(_UPOWER, "/org/freedesktop/UPower", _UPOWER)

    def _matters(self, changed: Mapping[str, Any]) -> bool:
        return "OnBattery" in changed

    async def _look(self, bus: Connection, now: Instant) -> FeedReading:
        if await bus.get(self.watched, "OnBattery"):
            return FeedReading(findings=[condition("power", 1, "Running on battery", category="system")])
        return FeedReading(findings=[healthy("power", "Back on mains power")])
