"""mako. It has no do-not-disturb of its own, only modes that its config gives a meaning."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from omadigest.adapters.bus.connection import CallError, Stop, Target
from omadigest.adapters.bus.names import NOTIFICATIONS
from omadigest.adapters.bus.notifier import APP_NAME
from omadigest.adapters.bus.tap import Tap
from omadigest.adapters.desktops.edits import Change, Edit, Edits, read
from omadigest.adapters.desktops.exemptions import EXEMPTIONS, Exemption
from omadigest.adapters.desktops.process import server_process
from omadigest.adapters.desktops.server import Capabilities, NotSetUpError, Server, Wishes
from omadigest.adapters.failures import contained
from omadigest.core import limits
from omadigest.core.records.arrival import Notification

_CONTROL = Target(NOTIFICATIONS.name, "/fr/emersion/Mako", "fr.emersion.Mako")
_HOLD = "omadigest"
_OUR_MODES = (_HOLD, *(each.name for each in EXEMPTIONS))


def _section(exemption: Exemption) -> str:
    criteria = exemption.criteria("app-name", "summary", "category", "desktop-entry")
    heading = " ".join(f'{name}="{value}"' for name, value in criteria.items())
    return f"[mode={exemption.name} {heading}]\ninvisible=0\nignore-timeout=0\ndefault-timeout=0"


_EXEMPTING = "\n\n".join(map(_section, EXEMPTIONS))
# Hidden popups expire, or they would all appear when the mode ends. One with buttons lives on,
# so that they can be pressed from its copy or its entry.
_SECTIONS = f"""\
[mode={_HOLD}]
invisible=1
on-notify=none
ignore-timeout=1
default-timeout=1

[mode={_HOLD} actionable]
default-timeout={limits.HELD_POPUP * 1000}

{_EXEMPTING}

[mode={_HOLD} app-name={APP_NAME}]
invisible=0
ignore-timeout=0
default-timeout=0"""


class Mako(Server):
    key = "mako"
    can = Capabilities(read_dnd=True, watch_dnd=True, hold=True, break_through=True, history=True, press=True)
    hides_live = True

    async def dnd(self, wishes: Wishes) -> bool:
        return not set(wishes.mako_dnd_modes).isdisjoint(await self._modes())

    async def watch(self, changed: Callable[[], None]) -> list[Stop]:
        """Before 1.10 it signals nothing, so we listen to the calls that change its modes."""
        members = ("SetMode", "SetModes", "Reload")
        rules = [f"type='method_call',interface='{_CONTROL.interface}',member='{name}'" for name in members]
        tap = await Tap.open(self.connection.address, rules)

        async def follow() -> None:
            async for _call in tap.frames():
                changed()

        following = asyncio.create_task(follow())
        return [following.cancel, tap.close]

    async def hold(self, wishes: Wishes) -> None:
        if await self.needed_change():
            raise NotSetUpError(self.label)
        # Our sections come last, so an exemption would override the user's own do-not-disturb.
        known = [] if await self.dnd(wishes) else _exemptions_in(read(await self._config()) or "")
        self.exempt = [each for each in known if each.kind in wishes.passing]
        await self._set_ours([_HOLD, *(each.name for each in self.exempt)])

    async def release(self) -> None:
        if _HOLD in await self._modes():
            with contained("Closing mako's hidden popups"):
                await self._close_hidden()
        await self._set_ours([])

    async def _close_hidden(self) -> None:
        modes = await self._modes()  # The hold may be another process's.
        exempt = [exemption for exemption in EXEMPTIONS if exemption.name in modes]
        for popup, each in (await self.popups()).items():
            if each.actions and each.app_name != APP_NAME and not any(rule.covers(each) for rule in exempt):
                await self.close(popup)

    async def needed_change(self, *, latest: bool = False) -> Change | None:
        path = await self._config()
        config = read(path) or ""
        if f"[mode={_HOLD}]" in config.split() and (not latest or EXEMPTIONS[-1] in _exemptions_in(config)):
            return None
        then = "mako then reloads its config."
        if _is_themed(path):
            then += " The lines are added again after each change of theme."
        return Change(edits=(Edit(path=path, lines=_SECTIONS),), then=then)

    async def renew(self, edits: Edits) -> None:
        path = await self._config()
        if _is_themed(path) and edits.was_allowed(path) and (change := await self.needed_change()):
            edits.apply(change)
            await self.reload()

    async def reload(self) -> None:
        await self.connection.call(_CONTROL, "Reload")

    async def history(self) -> list[Notification]:
        """What is on screen has not reached the history yet, but we missed it all the same."""
        entries = (await self.connection.call(_CONTROL, "ListNotifications"))[0]
        with suppress(CallError):  # The history came with 1.8.
            entries += (await self.connection.call(_CONTROL, "ListHistory"))[0]
        return [_notification(entry) for entry in sorted(entries, key=lambda entry: entry["id"])]

    async def popups(self) -> dict[int, Notification]:
        (entries,) = await self.connection.call(_CONTROL, "ListNotifications")
        return {entry["id"]: _notification(entry) for entry in entries}

    async def press(self, popup: int, key: str) -> None:
        await self.connection.call(_CONTROL, "InvokeAction", "us", popup, key)

    async def _modes(self) -> list[str]:
        return list((await self.connection.call(_CONTROL, "ListModes"))[0])

    async def _set_ours(self, ours: list[str]) -> None:
        modes = await self._modes()
        wanted = [mode for mode in modes if mode not in _OUR_MODES] + ours
        if set(wanted) != set(modes):
            await self.connection.call(_CONTROL, "SetModes", "as", wanted)

    async def _config(self) -> Path:
        process = await server_process(self.connection, "mako")
        legacy = process.home / ".mako/config"
        usual = legacy if legacy.exists() else process.config_home / "mako/config"
        return process.path_option("-c", "--config") or usual


def _is_themed(config: Path) -> bool:
    """Omarchy 3 links the config into a folder that each change of theme replaces."""
    return config.is_symlink() and config.readlink().match("omarchy/current/theme/*")


def _exemptions_in(config: str) -> list[Exemption]:
    return [each for each in EXEMPTIONS if f"[mode={each.name} " in config]


def _notification(entry: dict[str, Any]) -> Notification:
    return Notification(
        app_name=entry["app-name"],
        summary=entry["summary"],
        body=entry["body"],
        hints={
            key: entry[key] for key in ("category", "desktop-entry", "urgency") if entry.get(key, "") != ""
        },
        actions=tuple(entry.get("actions", {}).items()),
    )
