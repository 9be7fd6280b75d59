"""What still needs the user, and what they can do with it."""

from collections.abc import Iterator

import click

from omadigest.api.base import shape
from omadigest.api.entries import DoneCall, FeedbackCall, OpenCall, SeenCall, SnoozeCall, UndoCall
from omadigest.api.why import CitationsCall, CitationView, WhyCall, WhyView
from omadigest.cli import render
from omadigest.cli.daemon import ask
from omadigest.cli.durations import Duration
from omadigest.cli.output import bold, emit, json_option, local_time, wrapped
from omadigest.core.wording import counted

_entry_argument = click.argument("entry", metavar="ID")


@click.command("open")
@json_option
def open_entries(as_json: bool) -> None:
    """List what still needs you."""
    emit(ask(OpenCall()), as_json, render.entries)


@click.command()
@_entry_argument
@click.option("--undo", is_flag=True, help="Open it again.")
@json_option
def done(entry: str, undo: bool, as_json: bool) -> None:
    """Close an entry."""
    emit(ask(UndoCall(id=entry) if undo else DoneCall(id=entry)), as_json, render.entries)


@click.command()
@_entry_argument
@click.option("--for", "minutes", type=Duration(), help="Such as 30m or 2h, up to 24h.  [default: 1h]")
@json_option
def snooze(entry: str, minutes: float | None, as_json: bool) -> None:
    """Put an entry away, and have it come back later."""
    emit(ask(SnoozeCall(id=entry, minutes=minutes)), as_json, render.entries)


@click.command()
@_entry_argument
@click.argument("verdict", type=click.Choice(["useful", "not-useful"], case_sensitive=False))
@json_option
def feedback(entry: str, verdict: str, as_json: bool) -> None:
    """Say whether an entry was useful.

    This only moves when its subject is next reviewed. It never hides anything.
    """
    emit(ask(FeedbackCall(id=entry, useful=verdict == "useful")), as_json, lambda _: ["Noted."])


@click.command()
@json_option
def seen(as_json: bool) -> None:
    """Mark all that is pending as seen, without a digest."""
    emit(ask(SeenCall()), as_json, lambda view: [f"Marked {counted(view.seen, 'item')} as seen."])


@shape
class _CitedWhy(WhyView):
    sources: list[CitationView]


def _why(view: _CitedWhy) -> Iterator[str]:
    yield bold(view.subject)
    yield from (f"  {line}" for line in wrapped("\n".join(view.reasons), 2))
    yield ""
    yield bold("Sources")
    for source in view.sources:
        notes = (source.app_label, local_time(source.at), source.id)
        yield from render.labelled(None, source.title, source.body, notes)
    if view.related:
        yield ""
        yield bold("In memory")
        yield from (line for event in view.related for line in render.event(event))


@click.command()
@_entry_argument
@json_option
def why(entry: str, as_json: bool) -> None:
    """Show why an entry is there, and its sources."""
    view = _CitedWhy(**vars(ask(WhyCall(id=entry))), sources=ask(CitationsCall(id=entry)).citations)
    emit(view, as_json, _why)
