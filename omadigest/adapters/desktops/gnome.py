"""GNOME Shell. Its do-not-disturb is a saved setting. Held popups stay in its message list."""

from collections.abc import Callable

from omadigest.adapters.bus.connection import Stop
from omadigest.adapters.desktops.gsettings import DndKey
from omadigest.adapters.desktops.server import Capabilities, Server, Wishes

_KEY = DndKey(
    "org.gnome.desktop.notifications", "/org/gnome/desktop/notifications/", "show-banners", silent_when=False
)


class Gnome(Server):
    key = "gnome"
    lists_held = True
    can = Capabilities(
        read_dnd=True, watch_dnd=True, hold=True, break_through=True, critical_shows=True, clear=False
    )
    shared_switch = True
    saved = True
    caveats = (
        "Chromium marks a site's sticky popups as critical, and GNOME lets no other app close them, "
        "so they show during this mode.",
    )

    async def dnd(self, wishes: Wishes) -> bool:
        return await _KEY.is_on()

    async def watch(self, changed: Callable[[], None]) -> list[Stop]:
        return [_KEY.watch(self.connection, changed)]

    async def hold(self, wishes: Wishes) -> None:
        await _KEY.turn(True)

    async def release(self) -> None:
        await _KEY.turn(False)
