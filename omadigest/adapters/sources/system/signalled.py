"""A feed that a D-Bus service wakes by its signals."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any

from omadigest.adapters.bus.connection import CallError, Connection, Target
from omadigest.adapters.bus.wire import NoBusError
from omadigest.adapters.sources.feed import Feed, FeedReading, UnavailableError
from omadigest.core.records.base import Instant


class SignalledFeed(Feed):
    service: str
    """What users call it."""
    watched: Target
    """The object whose properties tell of a change."""
    on_system_bus = True
    starts_on_demand = False
    _connection: Connection | None = None

    @abstractmethod
    async def _look(self, bus: Connection, now: Instant) -> FeedReading: ...

    @abstractmethod
    def _matters(self, changed: Mapping[str, Any]) -> bool: ...

    async def read(self, now: Instant) -> FeedReading:
        try:
            return await self._look(await self._connect(), now)
        except NoBusError:
            raise UnavailableError(f"{self.service}'s bus cannot be reached.") from None
        except CallError as error:
            if error.absent:
                raise UnavailableError(f"{self.service} is not running.") from None
            raise

    def close(self) -> None:
        if self._connection:
            self._connection.close()

    async def _connect(self) -> Connection:
        if self._connection is None or self._connection.closed.done():
            self._connection = bus = await Connection.open(system=self.on_system_bus)
            bus.subscribe(self.watched.properties, "PropertiesChanged", self._changed)
            bus.watch_owner(self.watched.name, lambda _: self.stirred.set())
            bus.closed.add_done_callback(lambda _: self.stirred.set())
            if self.starts_on_demand:
                peer = self.watched._replace(interface="org.freedesktop.DBus.Peer")
                await bus.call(peer, "Ping", activate=True)
        return self._connection

    def _changed(self, interface: str, changed: Mapping[str, Any], _invalidated: object) -> None:
        if interface == self.watched.interface and self._matters(changed):
            self.stirred.set()
