"""A keeper of the notification server, without the rest of the daemon."""

import asyncio
from contextlib import asynccontextmanager

from omadigest.adapters.bus.connection import Connection
from omadigest.adapters.bus.monitor import Monitor
from omadigest.adapters.bus.popups import Arrived, PopupFollower
from omadigest.adapters.desktops.keeper import Keeper


@asynccontextmanager
async def keeping(home):
    connection, revoked = await Connection.open(), []
    keeper = Keeper(connection, home / "quiet", changed=lambda: None, revoked=lambda: revoked.append(True))
    keeper.revocations = revoked
    await keeper.start()
    following = asyncio.create_task(keeper.follow())
    monitor = await Monitor.open(connection)
    listening = asyncio.create_task(_listen(monitor, keeper))
    try:
        yield keeper
    finally:
        await keeper.stop()
        following.cancel()
        listening.cancel()
        monitor.close()
        connection.close()


async def _listen(monitor, keeper):
    async for event in monitor.events(PopupFollower()):
        if keeper.server and isinstance(event, Arrived):
            keeper.server.trail.note(event)


async def hold(keeper, wanted=True):
    if change := await keeper.server.needed_change():
        await keeper.apply(keeper.server, change)
    keeper.wanted = wanted
    await keeper.refresh()
