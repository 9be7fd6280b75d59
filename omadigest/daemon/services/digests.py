"""Waits for the review that + asked for."""

import asyncio

from omadigest.core.effects import ReviewEnded
from omadigest.core.records.digest import Digest
from omadigest.daemon.services.base import Service


class DigestService(Service):
    async def start(self) -> None:
        self._waiting: dict[str, asyncio.Future[str | None]] = {}
        self.runtime.on(ReviewEnded, self._review_ended)

    def _review_ended(self, ended: ReviewEnded) -> None:
        waiter = self._waiting.pop(ended.review, None)
        if waiter and not waiter.done():
            waiter.set_result(ended.digest)

    async def request(self, template: str | None) -> Digest | None:
        """None if nothing was pending, or if the digest was erased at once."""
        review = self.broker.request_digest(self.runtime.now(), template)
        # A second + joins the review that a model is working on.
        waiter = self._waiting.setdefault(review, asyncio.get_running_loop().create_future())
        self.runtime.settle()
        made = await asyncio.shield(waiter)
        return next((digest for digest in self.broker.digests() if digest.id == made), None)
