"""Takes the user to where an entry came from. Only a gesture of theirs leads here."""

from collections.abc import AsyncIterator, Collection, Sequence

from omadigest.adapters.agents import terminals
from omadigest.adapters.applications import Applications
from omadigest.adapters.bus.app_actions import activate, is_app_id
from omadigest.adapters.bus.connection import Connection
from omadigest.adapters.bus.wire import sendable
from omadigest.adapters.launch import activation, launch
from omadigest.api.errors import OmaDigestError, OutOfReachError
from omadigest.core.entries.fates import Fate
from omadigest.core.entries.ways import Reach, Via, Way
from omadigest.core.records.digest import Entry
from omadigest.core.records.terminal import Terminal
from omadigest.daemon.runtime import Runtime
from omadigest.daemon.services.base import Service
from omadigest.daemon.services.popups import PopupService
from omadigest.daemon.services.quiet import QuietService

_START = 1


class GoingService(Service, Reach):
    def __init__(self, runtime: Runtime, quiet: QuietService, popups: PopupService) -> None:
        super().__init__(runtime)
        self._quiet = quiet
        self._popups = popups
        self._installed = Applications()

    async def start(self) -> None:
        if self.runtime.bus:
            self.broker.reach_through(self)

    @property
    def _bus(self) -> Connection:
        if self.runtime.bus is None:
            raise OutOfReachError("The demo opens no apps.")
        return self.runtime.bus

    # What the desktop offers

    def can_invoke(self, item_id: str) -> bool:
        popup, server = self._popups.by_item.get(item_id), self._quiet.server
        if popup and popup.app_action and popup.app_action.needs_no_server:
            return True
        return bool(popup and popup.has_default and popup.number and server and server.can.press)

    def can_reply(self, item_id: str) -> bool:
        return item_id in self._popups.phone_threads

    def app(self, names: Sequence[str], *, is_sender: bool) -> tuple[str, str] | None:
        found = self._installed.find(names)
        return (found.id, found.name) if found else None

    def can_show(self, terminal: Terminal) -> bool:
        return terminals.can_show(terminal)

    def server_with_list(self) -> str:
        server = self._quiet.server
        return server.label if server and server.opens_list else ""

    # Going

    async def open_ways(self, entry: Entry) -> AsyncIterator[Way]:
        """The best first, and at last none. A server would press a button that nobody listens to."""
        for way in self.broker.ways(entry):
            popup = self._popups.by_item.get(way.item) if way.via is Via.ACTION else None
            if popup is None or popup.app_action or await self._popups.is_running(self._bus, popup.sender):
                yield way
        yield Way(via=Via.NONE)

    async def go(
        self, entry: Entry, token: str, *, leaves_links: bool = False, avoiding: Collection[Via] = ()
    ) -> Way:
        """Returns the way that it took. If all fail, the error is that of the best."""
        failures: list[OmaDigestError] = []
        async for way in self.open_ways(entry):
            if way.via is Via.NONE:
                break
            if way.via in avoiding:
                continue
            try:
                if not (leaves_links and way.via is Via.LINK):
                    await self._take(way, sendable(token))
            except OmaDigestError as error:
                failures.append(error)
            else:
                self.broker.went(entry.id, way, self.runtime.now())
                return way
        if failures:
            raise failures[0]
        return Way(via=Via.NONE)

    async def _take(self, way: Way, token: str) -> None:
        bus, server = self._bus, self._quiet.server
        popup = self._popups.by_item.get(way.item)
        if way.via is Via.LINK:
            await launch(["xdg-open", way.target], activation(token), watch_for=_START)
        elif way.terminal:
            await terminals.show(way.terminal)
        elif way.via is Via.APP and (app := self._installed.find([way.target])):
            if app.on_bus and is_app_id(app.id):
                await activate(bus, app.id, token)
            else:
                await launch(app.command, activation(token), watch_for=_START)
        elif way.via is Via.ACTION and popup and popup.app_action and popup.app_action.needs_no_server:
            await popup.app_action.invoke(bus, token)
        elif way.via is Via.ACTION and popup and popup.number and server:
            await server.press(popup.number, "default")
        elif way.via is Via.LIST and server:
            await server.show_list()
        else:
            raise OutOfReachError("What it came from is no longer there.")

    async def reply(self, entry: Entry, text: str) -> None:
        item_id = self.broker.answerable(entry)
        if item_id is None:
            raise OutOfReachError("Its app takes no reply from here. `omadigest go` opens it.")
        await self._popups.phone_threads[item_id].reply(self._bus, sendable(text))
        self.broker.popup_met(item_id, Fate.REPLIED, self.runtime.now())
