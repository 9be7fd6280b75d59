"""KDE Plasma. Its hold ends with our connection, so a crash leaves nothing behind."""

import re
from collections.abc import Callable

from omadigest.adapters.bus.connection import Stop
from omadigest.adapters.bus.names import APP_ID, NOTIFICATIONS
from omadigest.adapters.desktops.server import Capabilities, Server, Wishes, is_critical

_MANAGER = NOTIFICATIONS._replace(interface="org.kde.NotificationManager")


class Plasma(Server):
    key = "plasma"
    lists_held = True
    can = Capabilities(
        read_dnd=True, watch_dnd=True, hold=True, break_through=True, critical_shows=True, press=True
    )
    shared_switch = True
    flickers = True  # A fullscreen window turns it on too.
    caveats = (
        "Plasma shows our alerts only while it allows critical notifications in Do Not Disturb, as it does "
        "by default. OmaDigest cannot see a Do Not Disturb that you start during this mode.",
        "Plasma also mutes notification sounds during this mode, and its own silence while you share or "
        "mirror the screen does not stop our alerts. They have no text while you share, but do on a mirror.",
    )

    async def dnd(self, wishes: Wishes) -> bool:
        return bool(await self.connection.get(NOTIFICATIONS, "Inhibited"))

    async def watch(self, changed: Callable[[], None]) -> list[Stop]:
        return [
            self.connection.subscribe(NOTIFICATIONS.properties, "PropertiesChanged", lambda *_: changed()),
            self.trail.stop,
        ]

    async def hold(self, wishes: Wishes) -> None:
        if self.receipt is None:
            if await self._replays():
                self.trail.start(lambda popup: not is_critical(popup))
            reason = "Holding popups for a digest"
            (self.receipt,) = await self.connection.call(
                NOTIFICATIONS, "Inhibit", "ssa{sv}", APP_ID, reason, {}
            )

    async def release(self) -> None:
        if self.receipt is not None:
            await self.trail.close_all()
            await self.connection.call(NOTIFICATIONS, "UnInhibit", "u", self.receipt)
            self.receipt = None
        self.trail.stop()

    async def _replays(self) -> bool:
        """Whether it would show every held popup at the end. Later versions keep them in their history."""
        version = (await self.connection.call(NOTIFICATIONS, "GetServerInformation"))[2]
        return tuple(map(int, re.findall(r"\d+", version))) < (6, 3)

    async def press(self, popup: int, key: str) -> None:
        await self.connection.call(_MANAGER, "InvokeAction", "us", popup, key)
