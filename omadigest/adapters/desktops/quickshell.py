"""Shells built on Quickshell. They share one server name, and each has its own commands and no signals."""

import json
from contextlib import suppress

from omadigest.adapters.bus.connection import Connection
from omadigest.adapters.desktops.commands import ask, ask_switch
from omadigest.adapters.desktops.server import Capabilities, Server, Wishes, is_critical
from omadigest.api.errors import OmaDigestError
from omadigest.core.records.arrival import Notification


class _Shell(Server):
    shared_switch = True
    saved = True
    misses_changes = True


class Omarchy(_Shell):
    key = "omarchy"
    can = Capabilities(read_dnd=True, hold=True, break_through=True, clear=False)
    only_critical_stays = True
    alert_app_name = "omarchy-action"  # The one name that it lets through whatever the urgency.

    async def dnd(self, wishes: Wishes) -> bool:
        return await ask_switch("omarchy-shell", "notifications", "dndState")

    async def hold(self, wishes: Wishes) -> None:
        await ask_switch("omarchy-shell", "notifications", "setDnd", "on")

    async def release(self) -> None:
        await ask_switch("omarchy-shell", "notifications", "setDnd", "off")

    async def shows_anyway(self, notification: Notification, wishes: Wishes) -> bool:
        sender = notification.app_name
        return sender == self.alert_app_name or (sender == "notify-send" and is_critical(notification))


class Dms(_Shell):
    key = "dms"
    can = Capabilities(read_dnd=True, hold=True, break_through=True, critical_shows=True)
    caveats = ("DankMaterialShell shows our alerts during this mode only in versions after 1.5.3.",)
    _CALL = ("dms", "ipc", "call", "notifications")

    async def dnd(self, wishes: Wishes) -> bool:
        return await ask_switch(*self._CALL, "getDoNotDisturb")

    async def hold(self, wishes: Wishes) -> None:
        await ask(*self._CALL, "enableDoNotDisturbIndefinitely")

    async def release(self) -> None:
        await ask(*self._CALL, "disableDoNotDisturb")


class Noctalia(_Shell):
    key = "noctalia"
    can = Capabilities(read_dnd=True, hold=True)
    saved = False
    _CALL = ("qs", "-c", "noctalia-shell", "ipc", "call")

    async def dnd(self, wishes: Wishes) -> bool:
        try:
            return bool(json.loads(await ask(*self._CALL, "state", "all"))["state"]["doNotDisturb"])
        except (ValueError, KeyError, TypeError):
            raise OmaDigestError("noctalia gave an answer that OmaDigest does not know.") from None

    async def hold(self, wishes: Wishes) -> None:
        await ask(*self._CALL, "notifications", "enableDND")

    async def release(self) -> None:
        await ask(*self._CALL, "notifications", "disableDND")


SHELLS: dict[type[Server], str] = {Omarchy: "Omarchy", Dms: "DankMaterialShell", Noctalia: "noctalia"}


async def running_shell(connection: Connection) -> Server:
    """The first whose command answers."""
    for kind, label in SHELLS.items():
        with suppress(OmaDigestError):
            shell = kind(connection, label)
            await shell.dnd(Wishes())
            return shell
    return Server(connection, "this Quickshell shell")
