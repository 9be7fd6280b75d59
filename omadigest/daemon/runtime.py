"""Runs the broker on the real clock: tick, commit, carry out the effects, and set the next wake-up."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from omadigest.adapters.alarm import Alarm
from omadigest.adapters.bus.connection import Connection
from omadigest.adapters.config.files import ConfigFiles
from omadigest.adapters.failures import log_failure
from omadigest.adapters.store.database import Store, StoreError, WipeError
from omadigest.core import limits
from omadigest.core.broker.broker import Broker
from omadigest.core.broker.erasure import Erased
from omadigest.core.effects import Effect, SendAlert
from omadigest.core.records.base import Instant

log = logging.getLogger(__name__)

_Effect = TypeVar("_Effect", bound=Effect)


class Runtime:
    """After telling the broker of an event, call `soon`. Methods and spawned tasks need not."""

    def __init__(self, broker: Broker, files: ConfigFiles, store: Store, bus: Connection | None) -> None:
        self.broker = broker
        self.files = files
        self.store = store
        self.bus = bus
        """None in the demo, which touches nothing outside its own folder."""
        self.on_reload: list[Callable[[], object]] = []
        self.problems: dict[str, str] = {"opened": store.notice} if store.notice else {}
        """What the user should know is wrong, by a key of the reporter's choice."""
        if store.marks_notice:
            self.problems["marks"] = store.marks_notice
        self.changed: Callable[[], object] = lambda: None
        """Tells clients to look again."""
        self.failed_write: StoreError | None = None
        self.on_failed_write: list[Callable[[StoreError], object]] = []
        self._next_wipe = 0.0
        self._handlers: defaultdict[type, list[Callable[[Any], object]]] = defaultdict(list)
        self._tasks: set[asyncio.Task[Any]] = set()
        self._batch: asyncio.Handle | None = None
        self._alarm = Alarm(self._wake)
        self._is_paused = False
        self._batch_ends = 0.0

    @staticmethod
    def now() -> Instant:
        return time.time()

    @contextmanager
    def starting(self) -> Iterator[None]:
        """No effect is carried out until every service has had the chance to ask for it."""
        self._is_paused = True
        yield
        self._is_paused = False
        self.settle()

    def on(self, kind: type[_Effect], handler: Callable[[_Effect], object]) -> None:
        """A handler that returns a coroutine has it spawned."""
        self._handlers[kind].append(handler)

    def spawn(self, work: Coroutine[Any, Any, Any]) -> "asyncio.Task[Any]":
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: "asyncio.Task[Any]") -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log_failure("A background task", error)
        self.settle()

    def soon(self) -> None:
        """A burst of intake is committed in small batches. What the user is waiting for goes at once."""
        loop = asyncio.get_running_loop()
        is_pressing = self.broker.is_pressing(self.now())
        if is_pressing and isinstance(self._batch, asyncio.TimerHandle):
            self._batch.cancel()
            self._batch = None
        if self._batch is None:
            self._batch = (
                loop.call_soon(self.settle)
                if is_pressing
                else loop.call_at(self._batch_ends, self._end_batch)
            )

    def _end_batch(self) -> None:
        self._batch_ends = asyncio.get_running_loop().time() + limits.COMMIT_DELAY
        self.settle()

    def reload(self) -> Erased:
        """Takes up the user's files as they are now."""
        known = set(self.files.problems)
        erased = self.broker.reconfigure(self.files.load(), self.now())
        for problem in self.files.problems:
            if problem not in known:
                log.warning("%s", problem)
        for reconfigured in self.on_reload:
            reconfigured()
        self.settle()
        self.changed()
        return erased

    def _wake(self) -> None:
        self.settle()
        self.changed()

    def settle(self) -> None:
        if self._is_paused:
            return
        if self._batch:
            self._batch.cancel()
            self._batch = None
        now = self.now()
        self.broker.tick(now)
        self._commit()
        self._finish_wipe()
        effects = self.broker.take_effects()
        for effect in effects:
            self._carry_out(effect, now)
        if effects:
            self.changed()
            self.soon()
        wake = self.broker.next_wake(now)
        is_owing = self.failed_write or self.store.failed_wipe
        self._alarm.set(min(wake, now + limits.COMMIT_RETRY) if is_owing else wake)

    def _commit(self) -> None:
        changes = self.broker.changes()
        if changes is None:
            return
        try:
            self.store.commit(changes)
        except WipeError as error:
            log.warning("%s", error)
            self._next_wipe = time.monotonic() + limits.COMMIT_RETRY
        except StoreError as error:
            if self.failed_write is None:
                log.warning("%s", error)
            self.failed_write = error
            # No alert may be sent without a record of it, so popups must not stay held.
            for failed in self.on_failed_write:
                failed(error)
            return
        self.broker.committed()
        self.failed_write = None
        self.changed()

    def _finish_wipe(self) -> None:
        """A try can block for a second, so not every commit makes one."""
        if self.store.failed_wipe and time.monotonic() >= self._next_wipe:
            self._next_wipe = time.monotonic() + limits.COMMIT_RETRY
            with suppress(WipeError):
                self.store.wipe()
                self.changed()

    def all_problems(self) -> list[str]:
        of_store = (self.failed_write, self.store.failed_wipe, self.store.removal_notice)
        return [*self.files.problems, *self.problems.values(), *(str(each) for each in of_store if each)]

    def _carry_out(self, effect: Effect, now: Instant) -> None:
        handlers = self._handlers[type(effect)]
        if isinstance(effect, SendAlert) and (self.failed_write or not handlers):
            self.broker.alert_sent(effect.id, False, now)
            return
        for handler in handlers:
            try:
                if asyncio.iscoroutine(work := handler(effect)):
                    self.spawn(work)
            except Exception as error:
                log_failure(type(effect).__name__, error)

    async def close(self) -> None:
        self._is_paused = True
        self._alarm.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self.on_failed_write.clear()
        self._commit()
        self._next_wipe = 0
        self._finish_wipe()
