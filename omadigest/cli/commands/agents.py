"""Handing an entry to a coding agent."""

import shlex
from collections.abc import Iterator

import click

from omadigest.api.agents import CitedEntry, ClaimCall, HandoffCall
from omadigest.api.base import Document
from omadigest.api.settings import SetSettingCall, SettingsCall
from omadigest.cli.daemon import ask
from omadigest.cli.output import emit, json_option, plain


def _command(view: Document) -> Iterator[str]:
    yield plain(shlex.join(view["command"])) or "No agent is set up."


def _claimed(view: CitedEntry) -> Iterator[str]:
    """Every line of text is quoted, so that none can pass for the agent's instructions."""
    entry = view.entry
    yield view.notice
    parts = [(f"Entry ({entry.intent})", entry.headline, entry.detail, entry.link)]
    parts += [(f"Source at {each.at}", each.app, each.title, each.body) for each in view.sources]
    for heading, *texts in parts:
        yield f"\n{heading}:"
        yield from (f"> {line}" for text in texts for line in plain(text).splitlines())


@click.command(context_settings={"allow_interspersed_args": False})
@click.argument("command", nargs=-1)
@click.option("--off", is_flag=True, help="Remove the command.")
@json_option
def agent(command: tuple[str, ...], off: bool, as_json: bool) -> None:
    """Show or set the command that a handoff starts.

    In its arguments, {prompt} becomes a request to claim the entry, and {token} the token alone.

    \b
    omadigest agent kitty claude {prompt}
    """
    if command and off:
        raise click.UsageError("Give a command or --off, not both.")
    view = ask(SetSettingCall(key="agent.command", value=command)) if command or off else ask(SettingsCall())
    emit(view.settings["agent"], as_json, _command)


@click.command()
@click.argument("entry_id", metavar="ID")
@json_option
def handoff(entry_id: str, as_json: bool) -> None:
    """Send an entry to your agent."""
    emit(ask(HandoffCall(id=entry_id)), as_json, lambda _: ["Your agent was started with a token for it."])


@click.command()
@click.argument("token", envvar="OMADIGEST_TOKEN")
@json_option
def claim(token: str, as_json: bool) -> None:
    """Print the entry that a handoff's token stands for. It works once."""
    emit(ask(ClaimCall(token=token)), as_json, _claimed)
