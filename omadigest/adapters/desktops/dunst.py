"""dunst. Pausing it would block our alerts and replay everything later, so a rule does the holding."""

import asyncio
import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from omadigest.adapters.bus.connection import TIMEOUT, CallError, Stop
from omadigest.adapters.bus.names import NOTIFICATIONS, SYSTEMD
from omadigest.adapters.bus.notifier import APP_NAME
from omadigest.adapters.desktops.edits import Change, Edit, read
from omadigest.adapters.desktops.exemptions import EXEMPTIONS, Exemption
from omadigest.adapters.desktops.process import Process, server_process
from omadigest.adapters.desktops.server import Capabilities, NotSetUpError, Server, Wishes
from omadigest.adapters.launch import detach
from omadigest.api.errors import OmaDigestError
from omadigest.core import limits
from omadigest.core.records.arrival import Notification

_CONTROL = NOTIFICATIONS._replace(interface="org.dunstproject.cmd0")
_NO_SUCH_RULE = "org.freedesktop.DBus.Error.InvalidArgs"
_HOLD, _ALERTS = "omadigest-hold", "omadigest-alerts"


def _rule(exemption: Exemption) -> str:
    criteria = exemption.criteria("appname", "summary", "category", "desktop_entry")
    lines = (f'{name} = "{value}"' for name, value in criteria.items())
    return "\n    ".join((f"[{exemption.name}]", "enabled = no", *lines, "skip_display = no"))


_EXEMPTING = "\n\n".join(map(_rule, EXEMPTIONS))
_RULES = f"""\
[{_HOLD}]
    enabled = no
    skip_display = yes

{_EXEMPTING}

[{_ALERTS}]
    appname = {APP_NAME}
    skip_display = no"""
# Builds differ in where they look when XDG_CONFIG_DIRS is not set.
_SYSTEM_FOLDERS = "/etc/xdg:/etc:/usr/local/etc/xdg"


class Dunst(Server):
    key = "dunst"
    can = Capabilities(read_dnd=True, watch_dnd=True, hold=True, break_through=True, history=True)
    misses_changes = True  # Before 1.13.1, pausing by SIGUSR1 emits nothing.
    caveats = ("On dunst, what passes through is mostly a copy without buttons: answer it in the app.",)

    async def dnd(self, wishes: Wishes) -> bool:
        """Levels came with 1.10. At a low one, dunst still shows some popups."""
        state = await self.connection.get_all(_CONTROL)
        return bool(
            state["pauseLevel"] >= wishes.dunst_dnd_level if "pauseLevel" in state else state["paused"]
        )

    async def watch(self, changed: Callable[[], None]) -> list[Stop]:
        def properties_changed(_interface: str, values: dict[str, Any], _invalid: list[str]) -> None:
            if "paused" in values or "pauseLevel" in values:
                changed()

        return [
            self.connection.subscribe(_CONTROL.properties, "PropertiesChanged", properties_changed),
            self.connection.subscribe(_CONTROL, "ConfigReloaded", lambda *_: changed()),  # It resets rules.
        ]

    async def hold(self, wishes: Wishes) -> None:
        known = [each for each in EXEMPTIONS if await self._enable(each.name, each.kind in wishes.passing)]
        self.exempt = [each for each in known if each.kind in wishes.passing]
        if not await self._enable(_HOLD, True):
            raise NotSetUpError(self.label)

    async def release(self) -> None:
        await self._enable(_HOLD, False)
        self.exempt = []
        for each in EXEMPTIONS:
            await self._enable(each.name, False)

    async def history(self) -> list[Notification]:
        (entries,) = await self.connection.call(_CONTROL, "NotificationListHistory")
        booted = time.time() - time.clock_gettime(time.CLOCK_BOOTTIME)
        return [_from_history(entry, booted) for entry in reversed(entries)]

    async def needed_change(self, *, latest: bool = False) -> Change | None:
        last = EXEMPTIONS[-1]
        is_recent = not latest or await self._enable(last.name, last in self.exempt)
        if await self._enable(_ALERTS, True) and is_recent:
            return None
        then = "dunst then reloads its config."
        if not await self._can_reload():
            then = "This dunst cannot reload, so it is then restarted, which empties its popups and history."
        return Change(edits=_edits(await server_process(self.connection, "dunst")), then=then)

    async def reload(self) -> None:
        """Either way ends the user's pause, so that is put back."""
        before = await self.connection.get_all(_CONTROL)
        if await self._can_reload():
            await self.connection.call(_CONTROL, "ConfigReload", "as", [])
        else:
            await self._restart()
        if before.get("pauseLevel"):
            await self.connection.set(_CONTROL, "pauseLevel", "u", before["pauseLevel"])
        elif before["paused"]:
            await self.connection.set(_CONTROL, "paused", "b", True)

    async def _enable(self, rule: str, enabled: bool) -> bool:
        """Whether dunst has the rule."""
        try:
            await self.connection.call(_CONTROL, "RuleEnable", "si", rule, int(enabled))
        except CallError as error:
            if error.name == _NO_SUCH_RULE:
                return False
            raise
        return True

    async def _can_reload(self) -> bool:
        described = _CONTROL._replace(interface="org.freedesktop.DBus.Introspectable")
        return '"ConfigReload"' in (await self.connection.call(described, "Introspect"))[0]

    async def _restart(self) -> None:
        process = await server_process(self.connection, "dunst")
        old = await self.connection.owner(NOTIFICATIONS.name)
        try:
            if process.pid is None:
                raise ProcessLookupError
            if not await self._restart_unit(process.pid):
                os.kill(process.pid, signal.SIGTERM)
                await self._until_owner(lambda owner: owner != old)
                detach(process.command, process.folder, process.environment)
            await self._until_owner(lambda owner: owner not in ("", old))
        except OSError:
            raise OmaDigestError("dunst could not be restarted. Start it anew, then try again.") from None

    async def _restart_unit(self, pid: int) -> bool:
        """Whether systemd took it on. It would otherwise lose track of its service."""
        try:
            (unit,) = await self.connection.call(SYSTEMD, "GetUnitByPID", "u", pid)
            if not unit.endswith("/dunst_2eservice"):
                return False
            await self.connection.call(SYSTEMD, "RestartUnit", "ss", "dunst.service", "replace")
        except CallError as error:
            return error.name == TIMEOUT
        return True

    async def _until_owner(self, fits: Callable[[str], bool]) -> None:
        moved = asyncio.Event()
        stop = self.connection.watch_owner(NOTIFICATIONS.name, lambda _owner: moved.set())
        try:
            async with asyncio.timeout(limits.SERVER_START):
                while not fits(await self.connection.owner(NOTIFICATIONS.name)):
                    await moved.wait()
                    moved.clear()
        finally:
            stop()


def _edits(process: Process) -> tuple[Edit, ...]:
    """dunst reads the first dunstrc that it finds, and only that one's drop-ins."""
    if named := process.path_option("-conf", "-config", "--config"):
        return (Edit(path=named, lines=_RULES),)
    own = process.config_home / "dunst/dunstrc"
    rules = Edit(path=own.with_name("dunstrc.d") / "zz-omadigest.conf", lines=_RULES)
    if read(own) is not None:
        return (rules,)
    for folder in (process.environment.get("XDG_CONFIG_DIRS") or _SYSTEM_FOLDERS).split(":"):
        system = Path(folder, "dunst")
        with suppress(OmaDigestError):
            if read(system / "dunstrc") is not None:
                files = [system / "dunstrc", *sorted(system.glob("dunstrc.d/*.conf"))]
                copies = (Edit(path=own.parent / file.relative_to(system), copy_of=file) for file in files)
                return (*copies, rules)
    return (Edit(path=own), rules)


def _from_history(entry: dict[str, Any], booted: float) -> Notification:
    hints = {key: entry[key] for key in ("category", "urgency") if entry.get(key)}
    if entry.get("progress", -1) >= 0:
        hints["value"] = entry["progress"]
    if entry.get("stack_tag"):
        hints["x-dunst-stack-tag"] = entry["stack_tag"]
    return Notification(
        app_name=entry["appname"],
        summary=entry["summary"],
        body=entry["body"],
        hints=hints,
        at=booted + entry["timestamp"] / 1e6,
    )
