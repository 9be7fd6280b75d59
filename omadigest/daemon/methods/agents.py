"""What `omadigest mcp` asks."""

import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple

from omadigest.api.agents import (
    AgentDigestsCall,
    AgentEntryCall,
    AgentItemsCall,
    AgentPostCall,
    AgentSearchCall,
    AgentStatusCall,
    AgentThreadCall,
    AgentThreadsCall,
    CitedEntry,
    Posted,
    SharedDigests,
    SharedEvents,
    SharedItems,
    SharedResults,
    SharedStatus,
    SharedThreads,
)
from omadigest.api.errors import NotFoundError
from omadigest.core import limits
from omadigest.core.records.arrival import Report
from omadigest.core.records.base import Instant
from omadigest.core.records.vocabulary import Source
from omadigest.core.views.agents import SharedWindow
from omadigest.daemon.methods.base import Methods, method
from omadigest.daemon.runtime import Runtime
from omadigest.daemon.services.all import Services

# An agent cannot choose its app, so it cannot pass for another.
_APP = "agent"


class _Frozen(NamedTuple):
    """Ids only. Text is looked up for each page, so that what is tightened or forgotten meanwhile is gone."""

    of: str
    rows: Sequence[Any]
    at: Instant


class AgentMethods(Methods):
    def __init__(self, runtime: Runtime, services: Services) -> None:
        super().__init__(runtime, services)
        self._window = SharedWindow(self.broker)
        self._frozen: dict[str, _Frozen] = {}

    @method
    def status(self, call: AgentStatusCall) -> SharedStatus:
        return self._window.status(self.now)

    @method
    def digests(self, call: AgentDigestsCall) -> SharedDigests:
        return self._window.digests(call.limit)

    @method
    def entry(self, call: AgentEntryCall) -> CitedEntry:
        return self._window.entry(call.id, self.now)

    @method
    def items(self, call: AgentItemsCall) -> SharedItems:
        return self._window.items(call.app and self.broker.config.profiles.app_id(call.app), call.limit)

    @method
    def search(self, call: AgentSearchCall) -> SharedResults:
        return self._window.search(self.query(call.text, call.since, call.until))

    @method
    def threads(self, call: AgentThreadsCall) -> SharedThreads:
        cursor = call.cursor or self._freeze("", list(self._window.threads().items()))
        rows, following = self._page("", cursor, limits.PAGE_THREADS)
        return SharedThreads(threads=self._window.thread_page(rows), cursor=following)

    @method
    def thread(self, call: AgentThreadCall) -> SharedEvents:
        if not (cursor := call.cursor):
            if not (episodes := self._window.threads().get(call.id)):
                raise NotFoundError("No shared thread has that id. List the threads again.")
            cursor = self._freeze(call.id, episodes)
        rows, following = self._page(call.id, cursor, limits.PAGE_EVENTS)
        return SharedEvents(events=self._window.event_page(rows), cursor=following)

    def _freeze(self, of: str, rows: Sequence[Any]) -> str:
        name = secrets.token_hex(6)
        self._frozen[name] = _Frozen(of, rows, self.now)
        return f"{name}/0"

    def _page(self, of: str, cursor: str, size: int) -> tuple[Sequence[Any], str | None]:
        name, _, offset = cursor.partition("/")
        frozen = self._frozen.get(name)
        is_offset = offset.isdecimal() and len(offset) < 9
        if not (frozen and is_offset and frozen.of == of) or self.now - frozen.at > limits.AGENT_SNAPSHOT_AGE:
            raise NotFoundError("That cursor is unknown or has expired. Start again without one.")
        if len(frozen.rows) <= size:
            del self._frozen[name]
        while len(self._frozen) > limits.AGENT_SNAPSHOTS:
            del self._frozen[next(iter(self._frozen))]
        end = int(offset) + size
        return frozen.rows[int(offset) : end], f"{name}/{end}" if end < len(frozen.rows) else None

    @method
    def post(self, call: AgentPostCall) -> Posted:
        report = Report(
            source=Source.MCP,
            app=_APP,
            title=call.title,
            body=call.body,
            category=call.category,
            link=call.link,
        )
        return Posted(posted=bool(self.broker.receive_reports([report], self.now)))
