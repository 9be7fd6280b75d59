"""Going to where an entry came from, and answering it."""

import os

import click

from omadigest.api.entries import WayView
from omadigest.api.errors import OutOfReachError
from omadigest.api.going import GoCall, ReplyCall
from omadigest.cli.daemon import ask
from omadigest.cli.output import emit, json_option

_NO_WAY = "It has no action, link or app to open. `omadigest why` shows its sources."


def _way(way: WayView) -> list[str]:
    return [f"{way.label}: {way.target}" if way.target else _NO_WAY]


@click.command()
@click.argument("entry", metavar="ID")
@click.option("--print", "only_print", is_flag=True, help="Only say how.")
@json_option
def go(entry: str, only_print: bool, as_json: bool) -> None:
    """Go to where an entry came from."""
    token = os.environ.get("XDG_ACTIVATION_TOKEN") or os.environ.get("DESKTOP_STARTUP_ID", "")
    way = ask(GoCall(id=entry, print=only_print, token=token))
    if not (way.target or only_print or as_json):
        raise OutOfReachError(_NO_WAY)
    emit(way, as_json, _way)


@click.command()
@click.argument("entry", metavar="ID")
@click.argument("text")
@json_option
def reply(entry: str, text: str, as_json: bool) -> None:
    """Answer a message that came through KDE Connect."""
    emit(ask(ReplyCall(id=entry, text=text)), as_json, lambda _: ["Sent to your phone."])
