"""`omadigest push`."""

import os
import sys
from datetime import datetime

import click

from omadigest.api.items import PushCall
from omadigest.cli.daemon import ask
from omadigest.cli.output import emit, json_option, plain
from omadigest.core import limits
from omadigest.core.intake import logs
from omadigest.core.records.vocabulary import Urgency


def _checked_time(_context: click.Context, _option: click.Parameter, value: str | None) -> str | None:
    try:
        return datetime.fromisoformat(value.strip()).isoformat() if value is not None else None
    except ValueError:
        raise click.BadParameter("give a date and a time, such as 2027-03-10T14:30.") from None


@click.command()
@click.argument("title")
@click.option("--app", help="Who it is from, such as ci. That app's privacy mode applies.")
@click.option("--body", help="More text. With -, the end of standard input.")
@click.option(
    "--category", help="An intent such as failure or request, or recovered. By default the words decide."
)
@click.option("--urgency", type=click.Choice([each.value for each in Urgency], case_sensitive=False))
@click.option("--topic", help="Items of one app and topic are states of one thing, and the latest wins.")
@click.option("--link", help="An http or https address to open.")
@click.option(
    "--at",
    "event_at",
    metavar="TIME",
    callback=_checked_time,
    help="When a meeting or deadline is, in ISO 8601.",
)
@json_option
def push(as_json: bool, **fields: str | None) -> None:
    """Add an item from a script, a CI job or a coding agent's hook."""
    # A script may pass bytes that are not text, and its item must arrive all the same.
    texts = {
        name: os.fsencode(text).decode(errors="replace") for name, text in fields.items() if text is not None
    }
    if texts.get("body") == "-":
        texts["body"] = _tail()
    view = ask(PushCall(**texts))
    if view.warning:
        click.echo(f"warning: {plain(view.warning)}", err=True)
    emit(view, as_json, lambda _: [view.item.id if view.item else "Not kept: that app is ignored."])


def _tail() -> str:
    """A log says last what went wrong."""
    if sys.stdin is None:
        raise click.BadParameter("standard input is closed.", param_hint="--body")
    kept = b""
    while chunk := sys.stdin.buffer.read(64 * limits.KIB):
        kept = (kept + chunk)[-2 * limits.BODY_LENGTH :]
    return logs.tail(kept.decode(errors="replace"), limits.BODY_LENGTH)
