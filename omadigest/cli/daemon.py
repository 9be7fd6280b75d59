"""One call to the running daemon."""

import asyncio
from contextlib import closing

from omadigest.adapters.bus.client import Client
from omadigest.api.base import Call, Reply


def ask(call: Call[Reply]) -> Reply:
    async def once() -> Reply:
        with closing(await Client.open()) as client:
            return await client.ask(call)

    return asyncio.run(once())
