"""What still needs the user, and what they can do with it."""

from collections.abc import Iterator

import click

from omadigest.api.base import shape
from omadigest.api.entries import DoneCall, FeedbackCall, MarkedSeen, OpenCall, SeenCall, SnoozeCall, UndoCall
from omadigest.api.why import CitationsCall, CitationView, WhyCall, WhyView
from omadigest.cli import render, waiting
from omadigest.cli.daemon import ask
from omadigest.cli.durations import Duration, When
from omadigest.cli.output import bold, emit, json_option, local_time, wrapped
from omadigest.core.wording import counted

_entry_argument = click.argument("entry", metavar="ID")


@click.command("open")
@click.option("--all", "everything", is_flag=True, help="Also what is snoozed, and what was handled lately.")
@click.option(
    "--format",
    "layout",
    type=click.Choice(["text", "dmenu"]),
    default="text",
    help="dmenu gives one line for each entry, ending in a tab and its id.",
)
@json_option
def open_entries(everything: bool, layout: str, as_json: bool) -> None:
    """List what still needs you.

    Other commands take an entry's number for its ID. The numbers hold until you list again.
    """
    view = ask(OpenCall(all=everything, numbered=layout == "text" and not as_json))
    emit(view, as_json, waiting.menu if layout == "dmenu" else waiting.listing)


@click.command()
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="All that is open, but not what is snoozed.")
@click.option("--older-than", "minutes", type=Duration(), help="All that has waited this long, such as 2d.")
@click.option("--undo", is_flag=True, help="Open it again.")
@json_option
def done(ids: tuple[str, ...], everything: bool, minutes: float | None, undo: bool, as_json: bool) -> None:
    """Close entries.

    ID is an entry's number in `omadigest open`, its id, or at least four characters from the id's start.
    """
    if [bool(ids), everything, minutes is not None].count(True) != 1:
        raise click.UsageError("Give either IDs, --all or --older-than.")
    if undo and len(ids) != 1:
        raise click.UsageError("--undo takes one ID. `omadigest undo` takes back a whole step.")
    if undo:
        emit(ask(UndoCall(id=ids[0])), as_json, waiting.changed)
    else:
        emit(
            ask(DoneCall(ids=list(ids), all=everything, older_than_minutes=minutes)), as_json, waiting.closed
        )


@click.command()
@click.argument("entry", metavar="[ID]", required=False)
@json_option
def undo(entry: str | None, as_json: bool) -> None:
    """Take back your last done, snooze, seen or correction.

    Each use goes one step further back. With an ID, reopens that entry, however it closed.
    """
    emit(ask(UndoCall(id=entry)), as_json, lambda view: list(waiting.changed(view)) or ["Taken back."])


@click.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@click.option("--for", "length", type=When("m"), help="Such as 30m, 1h30m or 3d.  [default: 1h]")
@click.option("--until", "end", type=When(), help='Such as tomorrow, 15:00 or "monday 9:00".')
@json_option
def snooze(ids: tuple[str, ...], length: str | None, end: str | None, as_json: bool) -> None:
    """Put an entry away for up to 30 days.

    It comes back sooner if its event starts, or it falls due, before then.
    """
    if length and end:
        raise click.UsageError("Give either --for or --until.")
    emit(ask(SnoozeCall(ids=list(ids), until=length or end)), as_json, waiting.changed)


@click.command()
@_entry_argument
@click.argument("verdict", type=click.Choice(["useful", "not-useful"], case_sensitive=False))
@json_option
def feedback(entry: str, verdict: str, as_json: bool) -> None:
    """Say whether an entry was useful.

    This moves when its subject is next reviewed. For an entry that needs you, not-useful also
    corrects it as not-for-me.
    """
    noted = ask(FeedbackCall(id=entry, useful=verdict == "useful"))
    stays = verdict != "useful" and any(each.needs_you and each.state == "open" for each in noted.entries)
    note = (
        " It stays open, as it is critical or a rule raises it. `omadigest done` closes it." if stays else ""
    )
    emit(noted, as_json, lambda _: wrapped(f"Noted.{note}", 0))


def _seen(view: MarkedSeen) -> Iterator[str]:
    yield f"Marked {counted(view.seen, 'item')} as seen. What needs you stays in `omadigest open`."


@click.command()
@json_option
def seen(as_json: bool) -> None:
    """Mark all that is pending as seen, without a digest.

    What needs you stays open.
    """
    emit(ask(SeenCall()), as_json, _seen)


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
