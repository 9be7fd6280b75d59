"""A keeper of the notification server, without the rest of the daemon."""

import asyncio
from contextlib import asynccontextmanager

from omadigest.adapters.bus.connection import Connection
from omadigest.adapters.desktops.keeper import Keeper


@asynccontextmanager
async def keeping(home):
    connection, revoked = await Connection.open(), []
    keeper = Keeper(connection, home / "quiet", changed=lambda: None, revoked=lambda: revoked.append(True))
    keeper.revocations = revoked
    await keeper.start()
    following = asyncio.create_task(keeper.follow())
    try:
        yield keeper
    finally:
        await keeper.stop()
        following.cancel()
        connection.close()


async def hold(keeper, wanted=True):
    if change := await keeper.server.needed_change():
        await keeper.apply(keeper.server, change)
    keeper.wanted = wanted
    await keeper.refresh()
