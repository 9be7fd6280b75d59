"""One panel to a session. A second start hands its request to the first."""

import threading
from collections.abc import Callable
from contextlib import closing
from typing import Any

from omadigest.adapters.bus.client import Client
from omadigest.adapters.bus.connection import Connection
from omadigest.adapters.bus.server import NameTakenError, serve

PANEL = "org.omadigest.Panel1"

Summon = Callable[[bool, str], object]
"""Takes whether to toggle, and the id of a digest or entry to reveal, or ""."""


class Mailbox:
    """Keeps the requests that come while Qt is still starting."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: list[tuple[bool, str]] = []
        self._summon: Summon = lambda toggle, target: self._kept.append((toggle, target))

    def post(self, toggle: bool, target: str) -> None:
        with self._lock:
            self._summon(toggle, target)

    def deliver_to(self, summon: Summon) -> None:
        with self._lock:
            self._summon = summon
        for request in self._kept:
            summon(*request)


async def claim(summon: Summon) -> Connection | None:
    """The connection that now owns the panel's name, or None if another panel has it."""

    async def show(arguments: dict[str, Any]) -> dict[str, Any]:
        summon(bool(arguments.get("toggle")), str(arguments.get("target") or ""))
        return {}

    connection = await Connection.open()
    try:
        await serve(connection, PANEL, {"Show": show})
    except NameTakenError:
        connection.close()
        return None
    return connection


async def hand_over(*, toggle: bool, target: str | None) -> None:
    with closing(await Client.open(PANEL)) as client:
        await client.call("Show", toggle=toggle, target=target)
