"""MATE's notification daemon. It drops what it does not show, and exits when it is idle."""

from collections.abc import Callable

from omadigest.adapters.bus.connection import Stop
from omadigest.adapters.desktops.absolute import AbsoluteSwitch
from omadigest.adapters.desktops.gsettings import DndKey

_KEY = DndKey(
    "org.mate.NotificationDaemon", "/org/mate/notification-daemon/", "do-not-disturb", silent_when=True
)


class Mate(AbsoluteSwitch):
    key = "mate"

    async def is_on(self) -> bool:
        return await _KEY.is_on()

    async def turn(self, on: bool) -> None:
        await _KEY.turn(on)

    async def watch(self, changed: Callable[[], None]) -> list[Stop]:
        return [_KEY.watch(self.connection, changed)]
