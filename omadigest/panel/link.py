"""The panel's line to the daemon. Calls leave the UI thread at once, and answers come back as signals."""

import asyncio
import json
import re
from collections.abc import Awaitable, Callable
from typing import Any, Protocol

from PySide6.QtCore import Property, QObject, Signal, Slot

from omadigest.adapters.bus.client import Client, NotRunningError
from omadigest.adapters.failures import explained
from omadigest.panel.worker import Worker

CONNECTING, RUNNING, STOPPED = "connecting", "running", "stopped"
# A closing sentence that says which command lists the ids is no help to someone who never typed one.
_FOR_THE_TERMINAL = re.compile(r"(?<=\.) `omadigest [^`]+` lists .*")


class DaemonClient(Protocol):
    async def call(self, method: str, /, **arguments: Any) -> dict[str, Any]: ...

    def on_changed(self, callback: Callable[[], object]) -> None: ...

    def close(self) -> None: ...


OpenClient = Callable[[], Awaitable[DaemonClient]]


class DaemonLink(QObject):
    """Replies cross to QML as JSON text, which QML parses far faster than Python objects convert."""

    changed = Signal()
    replied = Signal(int, bool, str)
    """A ticket, whether the call succeeded, and its reply or a message for the user."""
    statusChanged = Signal()
    _heard = Signal(str, str, str)

    def __init__(self, worker: Worker, open_client: OpenClient) -> None:
        super().__init__()
        self.condition = CONNECTING
        self.latest: dict[str, Any] = {}
        """The last answer to Status. Empty while no daemon runs."""
        self._status = "{}"
        self._trouble = ""
        self._worker = worker
        self._open_client = open_client
        self._client: DaemonClient | None = None
        self._opening = asyncio.Lock()
        self._stale = asyncio.Event()
        self._heard.connect(self._hear)

    state = Property(str, lambda self: self.condition, notify=statusChanged)
    status = Property(str, lambda self: self._status, notify=statusChanged)
    trouble = Property(str, lambda self: self._trouble, notify=statusChanged)

    def start(self) -> None:
        self._worker.spawn(self._follow())

    @Slot(int, str, str)
    def send(self, ticket: int, method: str, arguments: str) -> None:
        self._worker.spawn(self._answer(ticket, method, json.loads(arguments)))

    def look_again(self) -> None:
        self._worker.spawn(self._mark_stale())

    async def _mark_stale(self) -> None:
        self._stale.set()

    async def call(self, method: str, /, **arguments: Any) -> dict[str, Any]:
        """Only on the worker."""
        return await (await self._connected()).call(method, **arguments)

    @Slot(str, str, str)
    def _hear(self, condition: str, status: str, trouble: str) -> None:
        if (condition, status, trouble) != (self.condition, self._status, self._trouble):
            self.condition, self._status, self._trouble = condition, status, trouble
            self.latest = json.loads(status)
            self.statusChanged.emit()

    async def _answer(self, ticket: int, method: str, arguments: dict[str, Any]) -> None:
        try:
            self.replied.emit(ticket, True, json.dumps(await self.call(method, **arguments)))
        except Exception as error:  # Whatever went wrong, the page that asked must not wait for ever.
            self.replied.emit(ticket, False, _explained(error, method))

    async def _follow(self) -> None:
        """Keep the status current. It sleeps until the daemon changes, appears or goes."""
        try:
            while True:
                self._stale.clear()
                try:
                    self._heard.emit(RUNNING, json.dumps(await self.call("Status")), "")
                except NotRunningError:
                    self._heard.emit(STOPPED, "{}", "")
                except Exception as error:
                    self._heard.emit(STOPPED, "{}", _explained(error, "Status"))
                await self._stale.wait()
                self.changed.emit()
        finally:
            if self._client:
                self._client.close()

    async def _connected(self) -> DaemonClient:
        async with self._opening:
            if self._client is None:
                self._client = await self._open_client()
                self._client.on_changed(self._stale.set)
                if isinstance(self._client, Client):
                    self._client.connection.closed.add_done_callback(self._dropped)
            return self._client

    def _dropped(self, _closed: object) -> None:
        self._client = None
        self._stale.set()


def _explained(error: Exception, method: str) -> str:
    return _FOR_THE_TERMINAL.sub("", explained(method, error))
