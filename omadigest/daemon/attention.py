"""The commands that answer "what needs me?"."""

import asyncio
from typing import Annotated

from pydantic import Field

from omadigest.core import limits
from omadigest.core.effects import ReviewEnded
from omadigest.core.records.digest import Entry
from omadigest.core.views import digests as views
from omadigest.core.views.items import View, item_view
from omadigest.core.views.markdown import markdown
from omadigest.core.views.status import status_view
from omadigest.core.views.why import why_view
from omadigest.daemon.service import Count, Service, command
from omadigest.daemon.sources import Sources


class Attention(Service):
    async def start(self) -> None:
        self._waiting: dict[str, asyncio.Future[str | None]] = {}
        self.runtime.on(ReviewEnded, self._review_ended)

    def _review_ended(self, ended: ReviewEnded) -> None:
        waiter = self._waiting.pop(ended.review, None)
        if waiter and not waiter.done():
            waiter.set_result(ended.digest)

    @command
    def status_(self) -> View:
        runtime = self.runtime
        view = status_view(self.broker, runtime.now())
        for service in runtime.services:
            view |= service.status()
        return {**view, "problems": [*runtime.files.problems, *runtime.problems.values()]}

    @command
    def welcomed(self) -> View:
        self.broker.welcomed()
        return {}

    @command
    def items(self, app: str | None = None, limit: Count = limits.ITEMS) -> View:
        policy = self.broker.config.privacy
        named = policy.profiles.app_id(app) if app else ""
        items = [
            item
            for item in self.broker.state.items.values()
            if not named or policy.identity(item.origin).answers_to(named)
        ]
        newest: list[View] = []
        size = 0
        for item in sorted(items, key=lambda item: item.at)[::-1][:limit]:
            size += len(item.title) + len(item.body)
            if size > limits.REPLY_TEXT:
                break
            newest.append(item_view(item))
        return {"items": newest, "total": len(items)}

    @command
    async def digest(self, template: str | None = None) -> View:
        runtime = self.runtime
        await asyncio.gather(*(service.before_digest() for service in runtime.services))
        review = self.broker.request_digest(runtime.now(), template)
        # A second + joins the review that a model is working on.
        waiter = self._waiting.setdefault(review, asyncio.get_running_loop().create_future())
        runtime.settle()
        digest_id = await asyncio.shield(waiter)
        digest = self.broker.state.digests.get(digest_id or "")
        now = runtime.now()
        view = views.requested_view(self.broker, digest and self.broker.mark_read(digest, now), now)
        return {**view, "not_read": runtime.service(Sources).not_read()}

    @command
    def entry(self, id: str) -> View:
        return self._entries(self.broker.entry(id, self.runtime.now()))

    @command
    def open(self, limit: Count | None = None, offset: Count = 0, outside: str | None = None) -> View:
        needing = self.broker.open_entries(self.runtime.now())
        entries = [entry for entry in needing if not outside or entry.digest != outside]
        return {**self._entries(*entries[offset:][:limit]), "total": len(entries)}

    def _entries(self, *entries: Entry) -> View:
        return {"entries": [views.entry_view(self.broker, entry) for entry in entries]}

    @command
    def done(self, id: str) -> View:
        return self._entries(self.broker.done(id, self.runtime.now()))

    @command
    def undo(self, id: str) -> View:
        return self._entries(self.broker.undo(id, self.runtime.now()))

    @command
    def snooze(self, id: str, minutes: Annotated[float, Field(gt=0)] = limits.SNOOZE / limits.MINUTE) -> View:
        return self._entries(self.broker.snooze(id, self.runtime.now(), minutes * limits.MINUTE))

    @command
    def feedback(self, id: str, useful: bool) -> View:
        return self._entries(self.broker.feedback(id, useful, self.runtime.now()))

    @command
    def seen(self) -> View:
        return {"seen": self.broker.mark_seen()}

    @command
    def digests(self, limit: Count = limits.DIGESTS) -> View:
        newest = views.newest_digests(self.broker)[:limit]
        return {"digests": [views.digest_view(self.broker, digest) for digest in newest]}

    @command
    def digest_list(self, limit: Count = limits.DIGESTS, offset: Count = 0) -> View:
        digests = views.newest_digests(self.broker)
        page = digests[offset:][:limit]
        return {
            "digests": [views.summary_view(self.broker, digest) for digest in page],
            "total": len(digests),
        }

    @command
    def show(self, id: str, mark_read: bool = False) -> View:
        digest = self.broker.digest(id)
        if mark_read:
            digest = self.broker.mark_read(digest, self.runtime.now())
        return views.digest_view(self.broker, digest)

    @command
    def markdown(self, id: str) -> View:
        return {"markdown": markdown(self.show(id))}

    @command
    def citations(self, id: str, app: str | None = None) -> View:
        return views.citations_view(self.broker, id, app, self.runtime.now())

    @command
    def why(self, id: str) -> View:
        return why_view(self.broker, self.broker.entry(id, self.runtime.now()))
