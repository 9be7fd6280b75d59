"""GNOME Shell. Its do-not-disturb is a saved setting. Held popups stay in its message list."""

from collections.abc import Callable

from omadigest.adapters.bus.connection import Stop, Target
from omadigest.adapters.desktops.commands import ask, ask_switch
from omadigest.adapters.desktops.server import Capabilities, Server, Wishes
from omadigest.api.errors import OmaDigestError

_SETTING = ("org.gnome.desktop.notifications", "show-banners")
_DCONF_KEY = "/org/gnome/desktop/notifications/show-banners"
_DCONF = Target("", "", "ca.desrt.dconf.Writer")


class Gnome(Server):
    key = "gnome"
    can = Capabilities(
        read_dnd=True, watch_dnd=True, hold=True, break_through=True, critical_shows=True, clear=False
    )
    shared_switch = True
    saved = True

    async def dnd(self, wishes: Wishes) -> bool:
        return not await ask_switch("gsettings", "get", *_SETTING)

    async def watch(self, changed: Callable[[], None]) -> list[Stop]:
        def written(prefix: str, keys: list[str], _tag: str) -> None:
            if any(_DCONF_KEY.startswith(prefix + key) for key in keys):
                changed()

        return [self.connection.subscribe(_DCONF, "Notify", written)]

    async def hold(self, wishes: Wishes) -> None:
        await self._show_banners(False)

    async def release(self) -> None:
        await self._show_banners(True)

    async def _show_banners(self, shown: bool) -> None:
        await ask("gsettings", "set", *_SETTING, str(shown).lower())
        # gsettings reports success even when it cannot reach dconf.
        if await self.dnd(Wishes()) is shown:
            raise OmaDigestError("GNOME did not save its Do Not Disturb setting. Check that dconf works.")
