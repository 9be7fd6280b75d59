"""One call to the running daemon."""

import asyncio
from typing import Any

from omadigest.adapters.bus.client import Client


def call(method: str, /, **arguments: Any) -> dict[str, Any]:
    """Arguments that are None are left out."""

    async def ask() -> dict[str, Any]:
        client = await Client.open()
        try:
            return await client.call(
                method, **{key: value for key, value in arguments.items() if value is not None}
            )
        finally:
            client.close()

    return asyncio.run(ask())
