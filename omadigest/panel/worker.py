"""The one thread that may wait. Everything on the bus runs here, so the UI thread never does."""

import asyncio
import threading
from collections.abc import Coroutine
from concurrent.futures import Future
from typing import Any, TypeVar

from omadigest.adapters.failures import log_failure

_T = TypeVar("_T")


class Worker:
    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._run, name="bus", daemon=True)
        self._thread.start()

    def submit(self, work: Coroutine[Any, Any, _T]) -> Future[_T]:
        """For work whose outcome the caller collects."""
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        """Qt may still deliver a signal after `stop`, and what that asks for is dropped."""
        if self._loop.is_closed():
            work.close()
        else:
            self.submit(work).add_done_callback(_report)

    def stop(self) -> None:
        """Cancel what is under way, and let it clean up."""
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.get_loop().run_forever()


def _report(outcome: Future[Any]) -> None:
    if not outcome.cancelled() and (error := outcome.exception()):
        log_failure("Background work", error)
