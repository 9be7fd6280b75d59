"""The user's failed systemd units."""

from collections.abc import Mapping
from typing import Any

from omadigest.adapters.bus.connection import CallError, Connection, Target
from omadigest.adapters.bus.names import SYSTEMD
from omadigest.adapters.sources.feed import FeedReading
from omadigest.adapters.sources.system.condition import condition, healthy, undecided
from omadigest.adapters.sources.system.signalled import SignalledFeed
from omadigest.core.records.base import Instant
from omadigest.core.records.finding import Finding


class Units(SignalledFeed):
    service = "Your systemd user manager"
    watched = Target(SYSTEMD.name, "", f"{SYSTEMD.name}.Unit")
    on_system_bus = False
    _unsettled: frozenset[str] = frozenset()

    def _matters(self, changed: Mapping[str, Any]) -> bool:
        return "ActiveState" in changed and (changed["ActiveState"] == "failed" or bool(self._unsettled))

    async def _look(self, bus: Connection, now: Instant) -> FeedReading:
        try:
            # systemd sends no signals unless somebody asks for them.
            await bus.call(SYSTEMD, "Subscribe")
        except CallError as error:
            if not error.name.endswith(".AlreadySubscribed"):
                raise
        # A unit that is neither failed nor needed is unloaded, and so is not listed.
        units = dict.fromkeys(self._unsettled, ("", "inactive"))
        for name, description, _, state, *_ in (await bus.call(SYSTEMD, "ListUnits"))[0]:
            # A scope only wraps a program that something else started.
            if not name.endswith(".scope"):
                units[name] = (description, state)
        self._unsettled = frozenset(
            name for name, (_, state) in units.items() if state not in ("active", "inactive")
        )
        return FeedReading(findings=[_finding(name, *facts) for name, facts in units.items()])


def _finding(name: str, description: str, state: str) -> Finding:
    thing = f"unit {name}"
    if state == "failed":
        return condition(
            thing, 1, f"{name} failed", description if description != name else "", category="failure"
        )
    if state in ("active", "inactive"):
        return healthy(thing, f"{name} is {'running again' if state == 'active' else 'no longer failing'}")
    return undecided(thing)
