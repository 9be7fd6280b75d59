"""What was heard and is still to be read. In a long queue, what cannot wait goes first."""

import asyncio
import time
from collections import deque
from itertools import count

from omadigest.adapters.bus.popups import Arrived
from omadigest.core import limits
from omadigest.core.inbox.reader import urgency_of
from omadigest.core.records.arrival import Notification
from omadigest.core.records.vocabulary import Urgency


class Backlog:
    def __init__(self) -> None:
        self._by_app: dict[str, deque[tuple[int, Arrived]]] = {}
        self._ahead: deque[Arrived] = deque()
        self._numbers = count()
        self._length = self._characters = 0
        self._has_grown = False
        self._rested_at = time.monotonic()
        self._changed = asyncio.Event()

    def __len__(self) -> int:
        return self._length

    async def put(self, arrived: Arrived) -> None:
        """When it is full, the rest waits in the bus."""
        while self._length >= limits.BACKLOG or self._characters >= limits.BACKLOG_LENGTH:
            await self._change()
        notification = arrived.notification
        app = notification.app_name
        queue = self._by_app.setdefault(app, deque())
        queue.append((next(self._numbers), arrived))
        if self._length > limits.BACKLOG_IN_ORDER and urgency_of(notification) is Urgency.CRITICAL:
            # With what its app said just before, so that an earlier success does not answer this failure.
            latest = [queue.pop()[1] for _ in range(min(len(queue), limits.BACKLOG_TAKEN_ALONG))]
            self._ahead.extend(reversed(latest))
            if not queue:
                del self._by_app[app]
        self._length += 1
        self._characters += _characters(notification)
        self._has_grown = True
        self._changed.set()

    async def ready(self) -> None:
        """Hearing costs far less than reading, and only what was heard can go first. So hearing leads."""
        # An alert needs many turns of the loop, and must not wait for one slow reading in each.
        is_rest_due = self._length and time.monotonic() - self._rested_at > limits.BACKLOG_STRETCH
        await asyncio.sleep(limits.BACKLOG_LULL if is_rest_due else 0)
        if is_rest_due:
            self._rested_at = time.monotonic()
        while not self._length:
            await self._change()
        while self._has_grown and self._length > 1 and not self._ahead:
            self._has_grown = False
            await asyncio.sleep(limits.BACKLOG_LULL)

    def take(self) -> Arrived:
        arrived = self._ahead.popleft() if self._ahead else self._next_in_turn()
        self._length -= 1
        self._characters -= _characters(arrived.notification)
        self._changed.set()
        return arrived

    def _next_in_turn(self) -> Arrived:
        """One app's flood does not hold up another's call."""
        is_long = self._length > limits.BACKLOG_IN_ORDER
        app, queue = min(self._by_app.items(), key=lambda each: (is_long and len(each[1]), each[1][0][0]))
        if len(queue) == 1:
            del self._by_app[app]
        return queue.popleft()[1]

    async def _change(self) -> None:
        self._changed.clear()
        await self._changed.wait()


def _characters(notification: Notification) -> int:
    return len(notification.summary) + len(notification.body)
