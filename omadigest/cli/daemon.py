"""One call to the running daemon."""

import asyncio
from contextlib import closing

import click

from omadigest.adapters.bus.client import Client
from omadigest.api.base import Call, Reply
from omadigest.core import limits


def ask(call: Call[Reply], *, patience: float = limits.PATIENCE) -> Reply:
    async def once() -> Reply:
        with closing(await Client.open()) as client:
            client.patience = patience
            reply = await client.ask(call)
            if client.unsaved:
                click.echo(f"warning: Done, but not yet saved. {client.unsaved}", err=True)
            return reply

    return asyncio.run(once())
