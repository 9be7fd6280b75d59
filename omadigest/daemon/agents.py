"""The commands behind `omadigest mcp`."""

import secrets
from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from omadigest.api.errors import BadInputError
from omadigest.core import limits
from omadigest.core.clock import optional_instant
from omadigest.core.memory.search import Query
from omadigest.core.records.arrival import Report
from omadigest.core.records.base import Instant
from omadigest.core.records.vocabulary import Source
from omadigest.core.views.agents import SharedWindow, untrusted
from omadigest.core.views.items import View
from omadigest.daemon.service import Filled, Service, command

# An agent cannot choose its app, so it cannot pass for another.
_APP = "agent"


class _Frozen(NamedTuple):
    """Ids only. Text is looked up for each page, so that what is tightened or forgotten meanwhile is gone."""

    of: str
    rows: Sequence[Any]
    at: Instant


class Agents(Service):
    async def start(self) -> None:
        self._window = SharedWindow(self.broker)
        self._frozen: dict[str, _Frozen] = {}

    @command
    def agent_status(self) -> View:
        return untrusted(self._window.status(self.runtime.now()))

    @command
    def agent_digests(self, limit: Annotated[int, Field(ge=1, le=limits.AGENT_DIGESTS)] = 3) -> View:
        return untrusted(self._window.digests(limit))

    @command
    def agent_entry(self, id: str) -> View:
        return untrusted(self._window.entry(id, self.runtime.now()))

    @command
    def agent_items(
        self, app: str = "", limit: Annotated[int, Field(ge=1, le=limits.PAGE_EVENTS)] = 20
    ) -> View:
        return untrusted(self._window.items(app and self.broker.config.profiles.app_id(app), limit))

    @command
    def agent_search(self, text: str, since: datetime | None = None, until: datetime | None = None) -> View:
        start, end = (optional_instant(moment, self.broker.config.zone) for moment in (since, until))
        return untrusted(self._window.search(Query(text, start, end)))

    @command
    def agent_threads(self, cursor: str | None = None) -> View:
        cursor = cursor or self._freeze("", list(self._window.threads().items()))
        rows, following = self._page("", cursor, limits.PAGE_THREADS)
        return untrusted({"threads": self._window.thread_page(rows), "cursor": following})

    @command
    def agent_thread(self, id: str, cursor: str | None = None) -> View:
        if not cursor:
            if not (episodes := self._window.threads().get(id)):
                raise BadInputError("No shared thread has that id. List the threads again.")
            cursor = self._freeze(id, episodes)
        rows, following = self._page(id, cursor, limits.PAGE_EVENTS)
        return untrusted({"events": self._window.event_page(rows), "cursor": following})

    def _freeze(self, of: str, rows: Sequence[Any]) -> str:
        name = secrets.token_hex(6)
        self._frozen[name] = _Frozen(of, rows, self.runtime.now())
        return f"{name}/0"

    def _page(self, of: str, cursor: str, size: int) -> tuple[Sequence[Any], str | None]:
        name, _, offset = cursor.partition("/")
        frozen = self._frozen.get(name)
        is_offset = offset.isdecimal() and len(offset) < 9
        if (
            not (frozen and is_offset and frozen.of == of)
            or self.runtime.now() - frozen.at > limits.AGENT_SNAPSHOT_AGE
        ):
            raise BadInputError("That cursor is unknown or has expired. Start again without one.")
        if len(frozen.rows) <= size:
            del self._frozen[name]
        while len(self._frozen) > limits.AGENT_SNAPSHOTS:
            del self._frozen[next(iter(self._frozen))]
        end = int(offset) + size
        return frozen.rows[int(offset) : end], f"{name}/{end}" if end < len(frozen.rows) else None

    @command
    def agent_post(self, title: Filled, body: str = "", category: str = "", link: str = "") -> View:
        report = Report(source=Source.MCP, app=_APP, title=title, body=body, category=category, link=link)
        return {"posted": bool(self.broker.receive_reports([report], self.runtime.now()))}
