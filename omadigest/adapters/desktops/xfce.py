"""xfce4-notifyd. Its do-not-disturb is saved in xfconf, and the server itself exits when it is idle."""

from collections.abc import Callable

from omadigest.adapters.bus.connection import CallError, Stop, Target
from omadigest.adapters.bus.wire import Variant
from omadigest.adapters.desktops.server import Capabilities, Server, Wishes, is_critical
from omadigest.core import limits
from omadigest.core.records.arrival import Notification

_XFCONF = Target("org.xfce.Xfconf", "/org/xfce/Xfconf", "org.xfce.Xfconf")
_LOG = Target("org.xfce.Notifyd", "/org/xfce/Notifyd", "org.xfce.Notifyd.Log")
_CHANNEL, _DND = "xfce4-notifyd", "/do-not-disturb"


class Xfce(Server):
    key = "xfce"
    can = Capabilities(
        read_dnd=True, watch_dnd=True, hold=True, break_through=True, critical_shows=True, history=True
    )
    shared_switch = True
    saved = True
    reads_wide_urgency = False
    takes_down = True
    caveats = (
        "On Xfce, what passes through is mostly a copy without buttons: answer it in the app.",
        "After xfce4-notifyd 0.9.7, a browser that starts during this mode draws its own popups until it is "
        "restarted. OmaDigest neither hears nor holds those.",
    )

    async def dnd(self, wishes: Wishes) -> bool:
        return await self._setting(_DND, default=False)

    async def watch(self, changed: Callable[[], None]) -> list[Stop]:
        def written(channel: str, name: str, *_value: object) -> None:
            if channel == _CHANNEL and _DND.startswith(name):
                changed()

        signals = ("PropertyChanged", "PropertyRemoved")
        return [self.trail.stop, *(self.connection.subscribe(_XFCONF, name, written) for name in signals)]

    async def hold(self, wishes: Wishes) -> None:
        self.trail.start(is_critical)
        await self._set_dnd(True)

    async def release(self) -> None:
        self.trail.stop()
        await self._set_dnd(False)

    async def shows_anyway(self, notification: Notification, wishes: Wishes) -> bool:
        """The versions that have a log service also let level bars through."""
        return (
            "value" in notification.hints
            and bool(await self.connection.owner(_LOG.name))
            and await self._setting("/gauge-ignores-dnd", default=True)
        )

    async def history(self) -> list[Notification]:
        """Needs 0.8.1, with its log turned on."""
        if not await self.connection.owner(_LOG.name):
            return []
        (rows,) = await self.connection.call(_LOG, "List", "sub", "", limits.HISTORY_ITEMS, False)
        return [
            Notification(app_name=name, summary=summary, body=body, hints={"desktop-entry": app}, at=at / 1e6)
            for _id, at, _zone, app, name, _icon, summary, body, *_ in reversed(rows)
        ]

    async def _setting(self, name: str, *, default: bool) -> bool:
        try:
            (value,) = await self.connection.call(_XFCONF, "GetProperty", "ss", _CHANNEL, name, activate=True)
        except CallError as error:
            if error.name.endswith("NotFound"):
                return default
            raise
        return bool(value)

    async def _set_dnd(self, on: bool) -> None:
        await self.connection.call(
            _XFCONF, "SetProperty", "ssv", _CHANNEL, _DND, Variant("b", on), activate=True
        )
