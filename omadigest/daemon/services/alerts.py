"""Our own popups: alerts and announcements of digests."""

from dataclasses import replace

from omadigest.adapters.bus.notifier import ALERT_SOUND, Notifier, Popup
from omadigest.adapters.desktops.keeper import Keeper
from omadigest.core import limits
from omadigest.core.alerts.alerts import CONTENT_FREE
from omadigest.core.effects import Announce, PassThrough, SendAlert
from omadigest.daemon.runtime import Runtime
from omadigest.daemon.services.alert_buttons import AlertButtons
from omadigest.daemon.services.base import Service
from omadigest.daemon.services.clearing import ClearingService
from omadigest.daemon.services.copies import Copies
from omadigest.daemon.services.going import GoingService
from omadigest.daemon.services.quiet import QuietService

_UNTIL_DISMISSED = 0


class AlertService(Service):
    _keeper: Keeper
    _notifier: Notifier

    def __init__(
        self, runtime: Runtime, quiet: QuietService, clearing: ClearingService, going: GoingService
    ) -> None:
        super().__init__(runtime)
        self._quiet = quiet
        self._clearing = clearing
        self._buttons = AlertButtons(runtime, going)

    async def start(self) -> None:
        runtime = self.runtime
        keeper = self._quiet.keeper
        if runtime.bus is None or keeper is None:
            return
        self._keeper, self._notifier = keeper, Notifier(runtime.bus)
        copies = Copies(runtime, keeper, self._may_speak, self.hides_content, self._show)
        runtime.spawn(copies.run())
        runtime.on(SendAlert, self._alert)
        runtime.on(Announce, self._announce)
        runtime.on(PassThrough, copies.add)

    async def say(self, title: str, body: str) -> None:
        if await self._may_speak():
            await self._show(Popup(title=title, body=body, seconds=_UNTIL_DISMISSED))

    def take_down(self) -> None:
        """Our popups that are still up would show their text to whoever now sees the screen."""
        self._notifier.close_all()

    async def _alert(self, alert: SendAlert) -> None:
        delivered = False
        try:
            await self._clearing.sweep_if_on()
            buttons = self._buttons.to_panel(None)
            if alert.entry:
                buttons = self._buttons.of_entry(alert.entry, may_link=alert.may_link)
            popup = Popup(
                title=alert.title,
                body=alert.body,
                buttons=buttons,
                seconds=_UNTIL_DISMISSED,
                slot=alert.subject_id,
                critical=alert.critical,
                sound=ALERT_SOUND,
            )
            if await self.hides_content():
                popup = replace(popup, title=CONTENT_FREE, body="")
            delivered = await self._may_speak() and await self._show(popup)
        finally:  # The broker waits for this answer.
            self.broker.alert_sent(alert.id, delivered, self.runtime.now())

    async def _announce(self, news: Announce) -> None:
        if await self._may_speak():
            buttons, seconds = self._buttons.to_panel(news.digest), limits.ANNOUNCEMENT_SHOWN
            body = "" if await self.hides_content() else news.body
            await self._show(Popup(title=news.title, body=body, buttons=buttons, seconds=seconds))

    async def _may_speak(self) -> bool:
        """Asks the server again, since not every one tells us when the user silences it."""
        await self._keeper.wake()
        return self._keeper.desktop.has_server and not self._keeper.silenced

    async def hides_content(self) -> bool:
        """Looks again, since the broker may have worded a popup without knowing."""
        await self._quiet.lock.look()
        return self._quiet.lock.locked or self.broker.hides_content

    async def _show(self, popup: Popup) -> bool:
        popup = replace(popup, silent=not self.broker.config.settings.alert_sound)
        if server := self._keeper.server:
            return await server.show(self._notifier, popup, holding=self._keeper.holding)
        return await self._notifier.show(popup)
