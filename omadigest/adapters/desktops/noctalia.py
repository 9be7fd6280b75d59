"""noctalia 5, which no longer runs on Quickshell. It has a command and no signal."""

from omadigest.adapters.bus.names import NOTIFICATIONS
from omadigest.adapters.desktops.commands import ask, ask_switch
from omadigest.adapters.desktops.server import Capabilities, Server, Wishes


class Noctalia5(Server):
    key = "noctalia5"
    can = Capabilities(read_dnd=True, hold=True, press=True)
    shared_switch = True
    misses_changes = True

    async def dnd(self, wishes: Wishes) -> bool:
        return await ask_switch("noctalia", "msg", "notification-dnd-status")

    async def hold(self, wishes: Wishes) -> None:
        await ask("noctalia", "msg", "notification-dnd-set", "on")

    async def release(self) -> None:
        await ask("noctalia", "msg", "notification-dnd-set", "off")

    async def press(self, popup: int, key: str) -> None:
        await self.connection.call(NOTIFICATIONS, "InvokeAction", "us", popup, key)
