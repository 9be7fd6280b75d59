"""SwayNotificationCenter. Held popups stay in its control centre."""

from collections.abc import Callable

from omadigest.adapters.bus.connection import CallError, Connection, Stop, Target
from omadigest.adapters.bus.names import DAEMON
from omadigest.adapters.desktops.server import Capabilities, Server, Wishes, is_critical

_CONTROL = Target("org.erikreider.swaync.cc", "/org/erikreider/swaync/cc", "org.erikreider.swaync.cc")


class SwayncSwitch(Server):
    """Before 0.8 there is only the user's switch."""

    key = "swaync-switch"
    lists_held = True
    can = Capabilities(read_dnd=True, watch_dnd=True, hold=True, break_through=True, critical_shows=True)
    shared_switch = True
    saved = True
    reads_wide_urgency = False
    takes_down = True
    opens_list = True

    async def dnd(self, wishes: Wishes) -> bool:
        return bool((await self.connection.call(_CONTROL, "GetDnd"))[0])

    async def watch(self, changed: Callable[[], None]) -> list[Stop]:
        last: tuple[bool, ...] = ()

        def updated(_count: int, dnd: bool, _open: bool, inhibited: bool = False) -> None:
            nonlocal last  # It also signals for every notification.
            if last != (last := (dnd, inhibited)):
                changed()

        signals = ("Subscribe", "SubscribeV2")
        return [self.trail.stop, *(self.connection.subscribe(_CONTROL, name, updated) for name in signals)]

    async def hold(self, wishes: Wishes) -> None:
        self.trail.start(is_critical)
        await self.connection.call(_CONTROL, "SetDnd", "b", True)

    async def release(self) -> None:
        self.trail.stop()
        await self.connection.call(_CONTROL, "SetDnd", "b", False)

    async def show_list(self) -> None:
        await self.connection.call(_CONTROL, "SetVisibility", "b", True)


class Swaync(SwayncSwitch):
    """An inhibitor leaves the user's switch alone."""

    key = "swaync"
    shared_switch = False
    saved = False
    misses_changes = True  # Another inhibitor beside ours changes nothing that is signalled.
    _inhibiting = False

    async def dnd(self, wishes: Wishes) -> bool:
        if self._inhibiting:
            await self.hold(wishes)  # The user can clear all inhibitors, which would upset the count.
        (inhibitors,) = await self.connection.call(_CONTROL, "NumberOfInhibitors")
        return inhibitors > self._inhibiting or await super().dnd(wishes)

    async def hold(self, wishes: Wishes) -> None:
        self.trail.start(is_critical)
        await self.connection.call(_CONTROL, "AddInhibitor", "s", DAEMON)
        self._inhibiting = True

    async def release(self) -> None:
        self.trail.stop()
        await self.connection.call(_CONTROL, "RemoveInhibitor", "s", DAEMON)
        self._inhibiting = False


async def swaync_kind(connection: Connection) -> type[Server]:
    try:
        await connection.call(_CONTROL, "NumberOfInhibitors")
    except CallError:
        return SwayncSwitch
    return Swaync
