"""`omadigest hooks`."""

import shlex
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from omadigest.adapters.agents.hook_files import HookChange, adding, removing
from omadigest.adapters.agents.known import AGENTS
from omadigest.adapters.child import python_module
from omadigest.api.base import shape
from omadigest.api.errors import NotFoundError
from omadigest.cli.output import emit, json_option, plain, styled
from omadigest.cli.prompts import confirm

_COLOURS = {"+": "green", "-": "red"}


@shape
class _HookFile:
    agent: str
    path: str
    diff: list[str]
    written: bool


@shape
class _HookFiles:
    files: list[_HookFile]


@click.command()
@click.argument("agents", nargs=-1, type=click.Choice(list(AGENTS)))
@click.option("--remove", is_flag=True, help="Take the hooks out again.")
@click.option("--print", "only_shows", is_flag=True, help="Show the change, and make none.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask.")
@json_option
def hooks(agents: tuple[str, ...], remove: bool, only_shows: bool, yes: bool, as_json: bool) -> None:
    """Have Claude Code and Codex tell when they wait for you.

    It shows the change to their settings, and asks. With no agent named, it takes those that you have.
    """
    chosen = [
        each for each in AGENTS.values() if (each.app in agents if agents else each.path.parent.is_dir())
    ]
    if not chosen:
        raise NotFoundError(f"No agent's settings were found. Name one: {', '.join(AGENTS)}.")
    changes = [removing(agent) if remove else adding(agent, _program()) for agent in chosen]
    needed = [] if only_shows else [change for change in changes if change.diff]
    for line in (line for change in changes for line in change.diff):
        if not as_json or (needed and not yes):
            click.echo(styled(line, fg=_COLOURS.get(line[0])), err=as_json)
    if needed:
        confirm("Make this change?", yes)
    for change in needed:
        change.apply()
    files = [
        _HookFile(agent=each.agent.app, path=str(each.agent.path), diff=each.diff, written=each in needed)
        for each in changes
    ]
    emit(_HookFiles(files=files), as_json, lambda _: _outcomes(changes, needed, remove=remove))


def _program() -> str:
    """The bare name suits settings that several machines share, but an agent has no virtual environment."""
    found = shutil.which("omadigest")
    is_in_venv = found and sys.prefix != sys.base_prefix and Path(found).is_relative_to(sys.prefix)
    return "omadigest" if found and not is_in_venv else shlex.join(python_module("omadigest"))


def _outcomes(changes: list[HookChange], written: list[HookChange], *, remove: bool) -> Iterator[str]:
    for change in changes:
        label, path = change.agent.label, plain(str(change.agent.path))
        if not change.diff:
            yield f"{label} has none of our hooks." if remove else f"{label} is set up already."
        elif change in written:
            yield f"Removed the hooks from {path}." if remove else f"{label} is set up. {change.agent.advice}"
