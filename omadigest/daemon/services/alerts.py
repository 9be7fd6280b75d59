"""Our own popups: alerts, announcements of digests, and copies of what passes through a quiet mode."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial

from omadigest.adapters.bus.notifier import Button, Notifier, Popup
from omadigest.adapters.child import python_module
from omadigest.adapters.desktops.keeper import Keeper
from omadigest.adapters.desktops.server import Server
from omadigest.adapters.failures import contained
from omadigest.adapters.launch import launch
from omadigest.api.errors import OmaDigestError
from omadigest.core import limits
from omadigest.core.alerts.alerts import CONTENT_FREE
from omadigest.core.effects import Announce, PassThrough, SendAlert
from omadigest.core.records.arrival import Notification
from omadigest.core.records.vocabulary import Live
from omadigest.core.text import cleaning
from omadigest.daemon.runtime import Runtime
from omadigest.daemon.services.base import Service
from omadigest.daemon.services.clearing import ClearingService
from omadigest.daemon.services.quiet import QuietService

_UNTIL_DISMISSED = 0
_PANEL_START = 5


class AlertService(Service):
    _keeper: Keeper
    _notifier: Notifier

    def __init__(self, runtime: Runtime, quiet: QuietService, clearing: ClearingService) -> None:
        super().__init__(runtime)
        self._quiet = quiet
        self._clearing = clearing

    async def start(self) -> None:
        runtime = self.runtime
        keeper = self._quiet.keeper
        if runtime.bus is None or keeper is None:
            return
        self._keeper, self._notifier = keeper, Notifier(runtime.bus)
        self._copies: asyncio.Queue[PassThrough] = asyncio.Queue(limits.LIVE_POPUPS)
        runtime.spawn(self._show_copies())
        runtime.on(SendAlert, self._alert)
        runtime.on(Announce, self._announce)
        runtime.on(PassThrough, self._queue_copy)

    async def say(self, title: str, body: str) -> None:
        if await self._may_speak():
            await self._show(Popup(title=title, body=body, seconds=_UNTIL_DISMISSED))

    async def _alert(self, alert: SendAlert) -> None:
        delivered = False
        try:
            await self._clearing.sweep_if_on()
            buttons = self._open_buttons(alert.entry)
            if alert.entry:
                buttons["snooze"] = Button(label="Snooze", press=partial(self._snooze, alert.entry))
            popup = Popup(
                title=alert.title,
                body=alert.body,
                buttons=buttons,
                seconds=_UNTIL_DISMISSED,
                slot=alert.subject_id,
            )
            if await self._is_locked():
                popup = replace(popup, title=CONTENT_FREE, body="")
            delivered = await self._may_speak() and await self._show(popup)
        finally:  # The broker waits for this answer.
            self.broker.alert_sent(alert.id, delivered, self.runtime.now())

    async def _announce(self, news: Announce) -> None:
        if await self._may_speak():
            buttons, seconds = self._open_buttons(news.digest), limits.ANNOUNCEMENT_SHOWN
            body = "" if await self._is_locked() else news.body
            await self._show(Popup(title=news.title, body=body, buttons=buttons, seconds=seconds))

    def _open_buttons(self, target: str | None) -> dict[str, Button]:
        """Some servers draw no button for the default action, and others offer nothing else."""
        command = [*python_module("omadigest"), "panel", *(("--show", target) if target else ())]
        button = Button(
            label="Open", press=lambda: self.runtime.spawn(launch(command, {}, watch_for=_PANEL_START))
        )
        return dict.fromkeys(("default", "open"), button)

    def _snooze(self, entry: str) -> None:
        with suppress(OmaDigestError):  # It was closed or erased while its alert stayed up.
            self.broker.snooze([entry], self.runtime.now() + limits.SNOOZE, self.runtime.now())
        self.runtime.settle()

    async def _may_speak(self) -> bool:
        """Asks the server again, since not every one tells us when the user silences it."""
        await self._keeper.wake()
        return self._keeper.desktop.has_server and not self._keeper.silenced

    async def _is_locked(self) -> bool:
        """Looks again, since the broker may have worded a popup without knowing."""
        await self._quiet.lock.look()
        return self._quiet.lock.locked

    async def _show(self, popup: Popup) -> bool:
        if server := self._keeper.server:
            return await server.show(self._notifier, popup, holding=self._keeper.holding)
        return await self._notifier.show(popup)

    def _queue_copy(self, passed: PassThrough) -> None:
        with suppress(asyncio.QueueFull):
            self._copies.put_nowait(passed)

    async def _show_copies(self) -> None:
        """One at a time, so that a run of volume steps ends on the last."""
        while True:
            with contained("Passing a popup through"):
                await self._show_copy(await self._copies.get())

    async def _show_copy(self, passed: PassThrough) -> None:
        original, server = passed.notification, self._keeper.server
        if server is None or await server.shows_anyway(original, self._keeper.wishes):
            return
        # A shared switch is ours while we hold, so there is nothing to ask.
        if not (server.shared_switch or await self._may_speak()):
            return
        popup = _copy(passed)
        if passed.live != Live.LEVEL and (
            await self._is_locked() or self.broker.config.settings.private_alerts
        ):
            popup = replace(popup, title=f"{passed.origin.label} needs you now", body="")
        else:
            with contained("Finding a popup's buttons"):
                popup = replace(popup, buttons=await self._forwarded_buttons(server, original))
        await self._show(popup)

    async def _forwarded_buttons(self, server: Server, original: Notification) -> dict[str, Button]:
        """Where the hidden original can be found and pressed, the copy has its buttons."""
        popups = await server.popups() if original.actions and server.can.press else None
        said = (original.app_name, original.summary, original.body)
        twins = [
            key for key, each in (popups or {}).items() if (each.app_name, each.summary, each.body) == said
        ]

        def press(key: str) -> None:
            self.runtime.spawn(server.press(max(twins), key))

        return {
            key: Button(label=label, press=partial(press, key)) for key, label in original.actions if twins
        }


def _copy(passed: PassThrough) -> Popup:
    original, origin = passed.notification, passed.origin
    title = cleaning.clean(original.summary, limits.HEADLINE_LENGTH)
    body = cleaning.clean(original.body, limits.BODY_LENGTH)
    if passed.live == Live.LEVEL:
        value = original.hints.get("value")
        level = max(0, min(value, 100)) if isinstance(value, int) else None
        return Popup(
            title=title, body=body, seconds=limits.LEVEL_SHOWN, transient=True, level=level, slot="level"
        )
    return Popup(
        title=title if origin.label.casefold() in title.casefold() else f"{origin.label}: {title}",
        body=body,
        seconds=limits.COPY_SHOWN,
        transient=True,
        slot=f"{origin.app} {original.replaces}" if original.replaces else "",
    )
