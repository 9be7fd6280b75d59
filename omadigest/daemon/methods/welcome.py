"""What the first run asks and tries."""

import asyncio
from contextlib import closing
from datetime import datetime

from omadigest.adapters.blocking import off_loop
from omadigest.adapters.bus.connection import Connection
from omadigest.adapters.bus.notifier import Notifier, Popup
from omadigest.adapters.config.host import account_names
from omadigest.adapters.setup import login
from omadigest.api.errors import OutOfReachError
from omadigest.api.welcome import (
    LoginStart,
    LoginStartCall,
    NameOffers,
    NameOffersCall,
    SetLoginStartCall,
    TriedNotification,
    TryNotificationCall,
)
from omadigest.core.views.welcome import name_offers
from omadigest.daemon.methods.base import Methods, method

_COMPOSITOR = "sway and Hyprland start nothing by themselves: have their config run the command omadigest."
_SENDER = "OmaDigest test"
_LOOKS, _PAUSE = 100, 0.05


class WelcomeMethods(Methods):
    @method
    def name_offers(self, call: NameOffersCall) -> NameOffers:
        return name_offers(self.broker, account_names())

    @method
    def login_start(self, call: LoginStartCall) -> LoginStart:
        return LoginStart(on=login.is_on(), notes=[_COMPOSITOR] if login.reads_no_autostart() else [])

    @method
    async def set_login_start(self, call: SetLoginStartCall) -> LoginStart:
        self._session()
        await off_loop(login.switch_on if call.on else login.switch_off)
        return self.login_start(LoginStartCall())

    @method
    async def try_notification(self, call: TryNotificationCall) -> TriedNotification:
        """It takes the way of any app's notification, so it shows whether that way works."""
        sent_at = self.now
        # The time keeps a second test from being taken for a repeat of the first.
        clock = f"{datetime.fromtimestamp(sent_at, self.broker.config.zone):%H:%M:%S}"
        popup = Popup(
            app_name=_SENDER,
            title="Your first entry",
            body=f"Can you please mark this test as done? Sent {clock}",
        )
        # The listener does not hear the daemon's own connection.
        with closing(await Connection.open(self._session().address)) as other:
            if not await Notifier(other).show(popup):
                raise OutOfReachError("No notification server took it. Start yours, such as dunst or mako.")
        for _ in range(_LOOKS):
            for item in self.broker.items():
                if item.last_at >= sent_at and item.origin.label == _SENDER:
                    entry = self.broker.entry_holding(item.id, self.now) if item.needs_user else None
                    return TriedNotification(entry=entry.id if entry else None)
            await asyncio.sleep(_PAUSE)
        raise OutOfReachError("It was sent, but not heard. `omadigest doctor` looks for the cause.")

    def _session(self) -> Connection:
        if self.runtime.bus is None:
            raise OutOfReachError("The demo leaves your desktop alone.")
        return self.runtime.bus
