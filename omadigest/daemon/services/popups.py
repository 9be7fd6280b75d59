"""Tells the broker what becomes of other apps' popups, and knows what can still be done with them."""

import asyncio
from contextlib import suppress
from functools import partial

from omadigest.adapters.bus import phone
from omadigest.adapters.bus.connection import CallError, Connection, Stop
from omadigest.adapters.bus.names import NOTIFICATIONS
from omadigest.adapters.bus.phone import PhoneThread
from omadigest.adapters.bus.popups import Arrived, Befell, FollowedPopup, PopupFollower
from omadigest.core import limits
from omadigest.core.entries.fates import Fate
from omadigest.core.records.arrival import Notification
from omadigest.core.records.item import Item
from omadigest.daemon.runtime import Runtime
from omadigest.daemon.services.base import Service
from omadigest.daemon.services.quiet import QuietService


class PopupService(Service):
    def __init__(self, runtime: Runtime, quiet: QuietService) -> None:
        super().__init__(runtime)
        self._quiet = quiet
        self.follower = PopupFollower()
        self.by_item: dict[str, FollowedPopup] = {}
        self._chatter: dict[str, None] = {}
        """Those of `by_item` that did not need the user when they came, oldest first."""
        self.phone_threads: dict[str, PhoneThread] = {}
        self._senders: dict[str, Stop] = {}

    async def start(self) -> None:
        if self.runtime.bus:
            self.runtime.bus.watch_owner(NOTIFICATIONS.name, self.follower.served_by)

    def arrived(self, event: Arrived, item: Item | None) -> None:
        bus, popup = self.runtime.bus, event.popup
        fates = popup.read_as(item.id if item and item.privacy.keeps_text else "")
        if event.notification.actions and not (item and item.needs_user) and self._hides_live:
            self.runtime.spawn(self._let_go(event))
        if bus is None or item is None or not popup.item:
            popup.app_action = None  # Its target may name a contact.
            return
        self.broker.popup_replaced(popup.replaced, item, self.runtime.now())
        for fate in fates:
            self.befell(Befell(popup, fate))
        self.by_item.pop(item.id, None)
        self.by_item[item.id] = popup
        self._chatter.pop(item.id, None)
        if not item.needs_user:
            self._chatter[item.id] = None
        if len(self.by_item) > limits.FOLLOWED_POPUPS:
            self._forget_one()
        if item.needs_user and popup.sender not in self._senders:
            self._senders[popup.sender] = bus.watch_owner(popup.sender, partial(self._left, popup.sender))
            self.runtime.spawn(self.is_running(bus, popup.sender))
        if item.needs_user and item.origin.via == phone.RELAY:
            self.runtime.spawn(self._find_thread(bus, item.id, event.notification))

    def befell(self, event: Befell) -> None:
        popup = event.popup
        if popup.early_fates is not None:
            popup.early_fates = list(dict.fromkeys((*popup.early_fates, event.fate)))
        elif popup.item:
            self.broker.popup_met(popup.item, event.fate, self.runtime.now())
            self.runtime.soon()
            if popup.has_default:
                self.runtime.changed()  # Its entry may have another way now.

    @property
    def _hides_live(self) -> bool:
        return bool(self.broker.desktop.holding and self._quiet.server and self._quiet.server.hides_live)

    async def _let_go(self, chatter: Arrived) -> None:
        """Once its copy, if any, has gone. The keys that dismiss a popup would spend themselves on these."""
        await asyncio.sleep(limits.COPY_SHOWN)
        keeper, server = self._quiet.keeper, self._quiet.server
        if keeper and server and self._hides_live and chatter.popup.number:
            with suppress(CallError):
                if not await server.shows_anyway(chatter.notification, keeper.wishes):
                    await server.close(chatter.popup.number)

    async def is_running(self, bus: Connection, sender: str) -> bool:
        if not (owner := await bus.owner(sender)):
            self._left(sender)
        return bool(owner)

    def _left(self, sender: str, _owner: str = "") -> None:
        if stop := self._senders.pop(sender, None):
            stop()
        for popup in self.by_item.values():
            if popup.sender == sender:
                self.befell(Befell(popup, Fate.ABANDONED))
                popup.has_default = False

    def _forget_one(self) -> None:
        """The oldest, but chatter before what needs the user."""
        idle = (key for key in self._chatter if not self.broker.needs_user(key))
        oldest = next(idle, next(iter(self.by_item)))
        del self.by_item[oldest]
        self._chatter.pop(oldest, None)
        self.phone_threads.pop(oldest, None)

    async def _find_thread(self, bus: Connection, item_id: str, notification: Notification) -> None:
        with suppress(CallError):
            if (thread := await phone.find_thread(bus, notification)) and item_id in self.by_item:
                self.phone_threads[item_id] = thread
                self.runtime.changed()
