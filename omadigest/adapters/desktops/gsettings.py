"""A do-not-disturb that is a saved GSettings key."""

from collections.abc import Callable
from typing import NamedTuple

from omadigest.adapters.bus.connection import Connection, Stop, Target
from omadigest.adapters.desktops.absolute import AbsoluteSwitch
from omadigest.adapters.desktops.commands import ask, ask_switch
from omadigest.api.errors import OmaDigestError

_DCONF = Target("", "", "ca.desrt.dconf.Writer")


class DndKey(NamedTuple):
    schema: str
    folder: str
    """Where dconf keeps the schema."""
    name: str
    silent_when: bool

    async def is_on(self) -> bool:
        return await ask_switch("gsettings", "get", self.schema, self.name) is self.silent_when

    async def turn(self, on: bool) -> None:
        await ask("gsettings", "set", self.schema, self.name, str(on is self.silent_when).lower())
        # gsettings reports success even when it cannot reach dconf.
        if await self.is_on() is not on:
            raise OmaDigestError("The Do Not Disturb setting was not saved. Check that dconf works.")

    def watch(self, connection: Connection, changed: Callable[[], None]) -> Stop:
        def written(prefix: str, keys: list[str], _tag: str) -> None:
            if any((self.folder + self.name).startswith(prefix + key) for key in keys):
                changed()

        return connection.subscribe(_DCONF, "Notify", written)


class KeySwitch(AbsoluteSwitch):
    dnd_key: DndKey

    async def is_on(self) -> bool:
        return await self.dnd_key.is_on()

    async def turn(self, on: bool) -> None:
        await self.dnd_key.turn(on)

    async def watch(self, changed: Callable[[], None]) -> list[Stop]:
        return [self.dnd_key.watch(self.connection, changed)]
