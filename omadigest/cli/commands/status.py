"""`omadigest status`. Status bars call it often, so it imports little."""

import asyncio
import json
from collections.abc import Callable, Iterable, Iterator
from html import escape

import click

from omadigest.adapters.bus.client import Client, NotRunningError
from omadigest.api.encoding import to_json
from omadigest.api.errors import OmaDigestError
from omadigest.api.status import StatusCall, StatusView
from omadigest.cli.daemon import ask
from omadigest.cli.output import bold, dim, emit, json_option, local_time, plain, styled, table
from omadigest.cli.questions import questions
from omadigest.core.wording import counted, needing_you

_STOPPED = {"listening": False, "mode": None, "received": 0, "pending": 0, "needs_you": 0, "judge": None}


def _text(view: StatusView | None) -> Iterator[str]:
    if view is None:
        yield "OmaDigest is not running."
        return
    until = f" until {local_time(view.mode_until)}" if view.mode_until else ""
    yield bold(needing_you(view.needs_you))
    rows = (
        ("Mode", view.mode + until),
        ("Activity", view.activity if view.listening else "not listening"),
        ("Pending", f"{view.pending:,}, of {view.received:,} received since start"),
        ("Unread", counted(view.unread, "digest")),
        ("Next digest", local_time(view.next_digest) if view.next_digest else "when you ask"),
        ("Judge", " · ".join(filter(None, (view.judge, view.judge_note)))),
    )
    yield from map(dim, table(rows))
    yield from (styled(problem, fg="red") for problem in view.problems)
    yield from questions(view.questions)


def _waybar(view: StatusView | None) -> Iterator[str]:
    """Waybar reads Pango markup. The tooltip has no notification text, but a problem may quote a file."""
    if view is None:
        state, tooltip = "stopped", ["OmaDigest is not running"]
    else:
        state = "needs-you" if view.needs_you else "idle" if view.mode == "observe" else "quiet"
        tooltip = [
            needing_you(view.needs_you),
            f"{view.pending:,} pending · {view.mode}",
            *view.problems,
        ]
    classes = [state, view.mode, *(["problem"] if view.problems else [])] if view else [state]
    text = str(view.needs_you) if view and view.needs_you else ""
    yield json.dumps(
        {"text": text, "alt": state, "class": classes, "tooltip": escape(plain("\n".join(tooltip)))}
    )


def _json(view: StatusView | None) -> Iterator[str]:
    yield to_json(view or _STOPPED)


async def _follow(render: Callable[[StatusView | None], Iterable[str]]) -> None:
    client = await Client.open()
    changed = asyncio.Event()
    client.on_changed(changed.set)
    client.connection.closed.add_done_callback(lambda _: changed.set())
    last: list[str] = []
    while not client.connection.closed.done():
        changed.clear()
        try:
            view = await client.ask(StatusCall())
        except NotRunningError:
            view = None
        if (lines := list(render(view))) != last:
            last = lines
            click.echo("\n".join(lines))
        await changed.wait()
    raise OmaDigestError("The session bus went away.")


@click.command()
@click.option("--waybar", is_flag=True, help="Print JSON for a Waybar custom module.")
@click.option("--follow", is_flag=True, help="Keep running, and print each change. Outlasts the daemon.")
@json_option
def status(waybar: bool, follow: bool, as_json: bool) -> None:
    """Say whether anything needs you, and what the daemon is doing.

    Exits with 1 if no daemon is running. It never starts one.
    """
    render = _waybar if waybar else _json if as_json else _text
    if follow:
        asyncio.run(_follow(render))
    try:
        emit(ask(StatusCall()), False, render)
    except NotRunningError:
        if waybar:
            emit(None, False, render)
        raise
