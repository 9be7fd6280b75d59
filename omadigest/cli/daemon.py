"""One call to the running daemon."""

import asyncio
from contextlib import closing
from typing import Any

from omadigest.adapters.bus.client import Client


def call(method: str, /, **arguments: Any) -> dict[str, Any]:
    """Arguments that are None are left out."""

    async def ask() -> dict[str, Any]:
        with closing(await Client.open()) as client:
            return await client.call(
                method, **{key: value for key, value in arguments.items() if value is not None}
            )

    return asyncio.run(ask())
