"""`omadigest hook`. An agent waits for it at every step, so it imports little and never fails."""

import asyncio
import json
import os
import re
import sys
from contextlib import closing
from pathlib import Path

import click

from omadigest.adapters.agents.ancestry import lineage
from omadigest.adapters.agents.known import AGENTS, HookedAgent, waits_for
from omadigest.adapters.bus.client import Client
from omadigest.api.errors import BadInputError, OmaDigestError
from omadigest.api.hooks import HookCall

_PATIENCE = 1


@click.command()
@click.argument("agent", type=click.Choice(list(AGENTS)))
def hook(agent: str) -> None:
    """Take one event of a coding agent, as JSON on standard input. `omadigest hooks` sets this up."""
    # Nothing goes to standard output, which the agent would take for instructions.
    try:
        if call := _call(AGENTS[agent], sys.stdin.buffer.read()):
            asyncio.run(asyncio.wait_for(_tell(call), _PATIENCE))
    except (OmaDigestError, OSError) as error:
        click.echo(f"Not delivered: {str(error) or 'OmaDigest does not answer.'}", err=True)


def _call(agent: HookedAgent, sent: bytes) -> HookCall | None:
    try:
        event = json.loads(sent.decode(errors="replace"))
    except (ValueError, RecursionError):
        event = None
    if not isinstance(event, dict):
        raise BadInputError("standard input must be the JSON object of a hook's event.")
    if (wanted := waits_for(agent, event)) is None:
        return None
    folder = os.environ.get("CLAUDE_PROJECT_DIR") if agent.app == "claude-code" else None
    folder = _text(folder or event.get("cwd") or Path.cwd())
    window = os.environ.get("WINDOWID", "")
    tmux = re.fullmatch(r"(/.+),\d+,-?\d+", os.environ.get("TMUX", ""))
    return HookCall(
        app=agent.app,
        session=_text(event.get("session_id") or folder),
        project=Path(folder).name,
        waits_for=_text(wanted),
        processes=lineage(os.getppid()),
        window=int(window) if re.fullmatch(r"[0-9]{1,9}", window) else 0,
        tmux_socket=_text(tmux[1]) if tmux else "",
        tmux_pane=os.environ.get("TMUX_PANE", "") if tmux else "",
    )


def _text(value: object) -> str:
    return str(value).encode(errors="replace").decode()


async def _tell(call: HookCall) -> None:
    with closing(await Client.open()) as client:
        await client.ask(call)
