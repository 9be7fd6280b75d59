"""A notification server and senders on threads of their own, for tests that block."""

import asyncio
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import takewhile
from threading import Event, Thread

from omadigest.adapters.bus.connection import Connection
from omadigest.adapters.bus.notifier import APP_NAME
from omadigest.core.records.arrival import Notification
from tests.support.popups import FakeServer
from tests.support.traffic import send_all


class BackgroundServer(FakeServer):
    """Of other apps' popups it keeps nothing, so it can take a flood."""

    hangs = False

    def shows(self, sent):
        return sent.app == APP_NAME

    def _answer(self, call):
        return self.hangs or super()._answer(call)


@contextmanager
def background_server() -> Iterator[BackgroundServer]:
    async def leave():
        server.connection.close()
        await asyncio.sleep(0)

    with closing(asyncio.new_event_loop()) as loop:
        server = loop.run_until_complete(BackgroundServer().start())
        thread = Thread(target=loop.run_forever)
        thread.start()
        try:
            yield server
        finally:
            asyncio.run_coroutine_threadsafe(leave(), loop).result()
            loop.call_soon_threadsafe(loop.stop)
            thread.join()


def send(popups: Iterable[Notification], per_second: float = 0) -> None:
    """Returns when the server has answered them all."""

    async def connect_and_send():
        with closing(await Connection.open()) as sender:
            await send_all(sender, popups, per_second)

    asyncio.run(connect_and_send())


@contextmanager
def sending(popups: Iterable[Notification], per_second: float = 0) -> Iterator[None]:
    """Sends until they run out or the block ends."""
    ended = Event()
    with ThreadPoolExecutor(1) as pool:
        sender = pool.submit(send, takewhile(lambda _: not ended.is_set(), popups), per_second)
        try:
            yield
        finally:
            ended.set()
        sender.result()
