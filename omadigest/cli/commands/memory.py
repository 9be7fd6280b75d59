"""Looking back: the timeline, search, memory's spans, watches and decisions."""

from collections.abc import Iterator
from datetime import datetime

import click

from omadigest.api.memory import (
    CalibrationCall,
    CalibrationView,
    EventPage,
    MemoryCall,
    SearchCall,
    SearchResults,
    SpanList,
    TimelineCall,
)
from omadigest.api.watches import (
    CancelWatchCall,
    DecisionList,
    DecisionsCall,
    HideWatchCall,
    WatchesCall,
    WatchList,
)
from omadigest.cli import render
from omadigest.cli.daemon import ask
from omadigest.cli.output import bold, dim, emit, json_option, local_time, table
from omadigest.core.wording import counted


def _timeline(view: EventPage) -> Iterator[str]:
    if not view.events:
        yield "Nothing is remembered yet."
    day = None
    for event in view.events:
        if event.day != day:
            day = event.day
            yield bold(datetime.fromisoformat(day).strftime("%A %-d %B"))
        yield from render.event(event)
    if view.cursor:
        yield dim(f"For more, add: --cursor {view.cursor}")


@click.command()
@click.option("--thread", metavar="ID", help="Only this subject's thread.")
@click.option("--cursor", help="Continue after an earlier page.")
@json_option
def timeline(thread: str | None, cursor: str | None, as_json: bool) -> None:
    """Show what happened, newest first."""
    emit(ask(TimelineCall(thread=thread, cursor=cursor)), as_json, _timeline)


def _results(view: SearchResults) -> Iterator[str]:
    if not view.results:
        yield "Nothing matches."
    for event in view.results:
        yield from render.event(event)
    if view.more:
        yield dim("There may be more. Add a word, a filter or --until.")


@click.command()
@click.argument("words", metavar="[TEXT]", nargs=-1)
@click.option("--app", default="", metavar="APP", help="Only from this app.")
@click.option("--from", "author", default="", metavar="NAME", help="Only from this person.")
@click.option("--needs-me", is_flag=True, help="Only what needed you, handled or not.")
@click.option("--since", type=click.DateTime(), metavar="DATE", help="Such as 2026-03-10, in local time.")
@click.option(
    "--until", type=click.DateTime(), metavar="DATE", help="Up to the start of this day, or this time."
)
@json_option
def search(
    words: tuple[str, ...],
    app: str,
    author: str,
    needs_me: bool,
    since: datetime | None,
    until: datetime | None,
    as_json: bool,
) -> None:
    """Search memory and the retained notifications.

    Every word must occur. With --app, --from or --needs-me, TEXT is optional.
    It runs on this machine and asks no model.
    """
    if not (words or app or author or needs_me):
        raise click.UsageError("Give TEXT, --app, --from or --needs-me.")
    start, end = (moment.isoformat() if moment else None for moment in (since, until))
    call = SearchCall(text=" ".join(words), since=start, until=end, app=app, author=author, needs_me=needs_me)
    emit(ask(call), as_json, _results)


def _spans(view: SpanList) -> Iterator[str]:
    if not view.spans:
        yield "Nothing is remembered yet."
    for span in view.spans:
        period = " to ".join(dict.fromkeys(map(local_time, (span.start, span.end))))
        yield from render.labelled(counted(span.episodes, "event"), period, span.summary, [span.id])


@click.command()
@click.option("--zoom", metavar="ID", help="Open a span into its two halves.")
@json_option
def memory(zoom: str | None, as_json: bool) -> None:
    """Show all of memory: today in detail, older days in outline."""
    emit(ask(MemoryCall(zoom=zoom)), as_json, _spans)


def _watches(view: WatchList) -> Iterator[str]:
    if not view.watches:
        yield "Nothing is being watched."
    for watch in view.watches:
        notes = (f"wakes {local_time(watch.wake_at)}", watch.hidden and "hidden", watch.id)
        yield from render.labelled(watch.kind, watch.subject, watch.reason, notes)


@click.command()
@click.option("--cancel", metavar="ID", help="End a watch. What it held is not lost.")
@click.option("--hide", metavar="ID", help="Hide a watch's notice. It still wakes.")
@click.option("--restore", metavar="ID", help="Show a hidden notice again.")
@json_option
def watches(cancel: str | None, hide: str | None, restore: str | None, as_json: bool) -> None:
    """List what OmaDigest will come back to."""
    if cancel:
        ask(CancelWatchCall(id=cancel))
    for watch, hidden in ((hide, True), (restore, False)):
        if watch:
            ask(HideWatchCall(id=watch, hidden=hidden))
    emit(ask(WatchesCall()), as_json, _watches)


def _calibration(view: CalibrationView) -> Iterator[str]:
    yield from table([(name.replace("-", " "), count) for name, count in view.outcomes.items()])
    if view.threads:
        yield ""
        yield from table([(each.lean, each.subject) for each in view.threads], header=("Leans to", "Subject"))


@click.command()
@json_option
def calibration(as_json: bool) -> None:
    """Show your feedback so far, and which subjects it moves."""
    emit(ask(CalibrationCall()), as_json, _calibration)


def _decisions(view: DecisionList) -> Iterator[str]:
    if not view.decisions:
        return iter(["Nothing has been decided yet."])
    rows = [
        (local_time(each.at), each.trigger, each.action, each.author, each.reason) for each in view.decisions
    ]
    return table(rows, header=("When", "Trigger", "Action", "Judge", "Reason"))


@click.command()
@json_option
def decisions(as_json: bool) -> None:
    """List what OmaDigest decided lately, and why it refused any."""
    emit(ask(DecisionsCall()), as_json, _decisions)
