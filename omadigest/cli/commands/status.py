"""`omadigest status`. Status bars call it often, so it imports little."""

import asyncio
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from html import escape
from typing import TypeAlias

import click

from omadigest.adapters.bus.client import Client, HungError, NotRunningError
from omadigest.api.encoding import to_json
from omadigest.api.entries import HeadlinesCall
from omadigest.api.errors import OmaDigestError
from omadigest.api.status import StatusCall, StatusView
from omadigest.cli.daemon import ask
from omadigest.cli.modes import mode_words
from omadigest.cli.output import bold, dim, emit, json_option, local_time, plain, styled, table
from omadigest.cli.questions import questions
from omadigest.core import limits
from omadigest.core.wording import counted, needing_you, one_line

_STOPPED = {"listening": False, "mode": None, "received": 0, "pending": 0, "needs_you": 0, "judge": None}

_TOOLTIP_WIDTH = 70

_Answer: TypeAlias = StatusView | HungError | None
"""None if no daemon runs."""


def _headline(view: StatusView) -> str:
    if view.backlog <= limits.BACKLOG_IN_ORDER:
        return needing_you(view.needs_you)
    return f"{needing_you(view.needs_you)} so far, with a backlog of {view.backlog:,} still to be read"


def _text(view: _Answer) -> Iterator[str]:
    if not isinstance(view, StatusView):
        yield str(view or "OmaDigest is not running.")
        return
    yield bold(_headline(view))
    rows = (
        ("Mode", mode_words(view.mode, view.mode_until, view.mode_reason)),
        ("Activity", view.activity if view.listening else "not listening"),
        ("Pending", f"{view.pending:,}, of {view.received:,} received since start"),
        ("Unread", counted(view.unread, "digest")),
        ("Next digest", local_time(view.next_digest) if view.next_digest else "when you ask"),
        ("Judge", " · ".join(filter(None, (view.judge, view.judge_note)))),
    )
    yield from map(dim, table(rows))
    yield from (styled(problem, fg="red") for problem in view.problems)
    yield from questions(view.questions)


def _top(headlines: Sequence[str], total: int) -> Iterator[str]:
    yield from (f"• {one_line(headline, _TOOLTIP_WIDTH)}" for headline in headlines)
    if headlines and total > len(headlines):
        yield f"and {total - len(headlines):,} more"


def _waybar(view: _Answer, headlines: Sequence[str] = ()) -> Iterator[str]:
    """Waybar reads the tooltip as Pango markup."""
    if view is None:
        text, classes, tooltip = "", ["stopped"], ["OmaDigest is not running"]
    elif isinstance(view, HungError):
        text, classes, tooltip = "", ["stopped", "problem"], [str(view)]
    else:
        state = "needs-you" if view.needs_you else "idle" if view.mode == "observe" else "quiet"
        text, classes = str(view.needs_you or ""), [state, view.mode, *(["problem"] if view.problems else [])]
        mode = mode_words(view.mode, view.mode_until, view.mode_reason)
        tooltip = [
            _headline(view),
            *_top(headlines, view.needs_you),
            f"{view.pending:,} pending · {mode}",
            *view.problems,
        ]
    yield json.dumps(
        {"text": text, "alt": classes[0], "class": classes, "tooltip": escape(plain("\n".join(tooltip)))}
    )


def _json(view: _Answer) -> Iterator[str]:
    yield to_json({**_STOPPED, "problems": [str(view)]} if isinstance(view, HungError) else view or _STOPPED)


async def _follow(render: Callable[[_Answer], Iterable[str]], *, waybar: bool) -> None:
    client = await Client.open()
    client.patience = limits.SHORT_PATIENCE
    changed = asyncio.Event()
    client.on_changed(changed.set)
    client.connection.closed.add_done_callback(lambda _: changed.set())
    last: list[str] = []
    while not client.connection.closed.done():
        changed.clear()
        view: _Answer
        headlines: list[str] = []
        try:
            view = await client.ask(StatusCall())
            if waybar and view.needs_you:
                headlines = (await client.ask(HeadlinesCall())).headlines
        except HungError as error:
            view = error
        except NotRunningError:
            view = None
        if (lines := list(_waybar(view, headlines) if waybar else render(view))) != last:
            last = lines
            click.echo("\n".join(lines))
        # A daemon signals neither that it hangs nor that it has recovered.
        is_in_doubt = view.holding if isinstance(view, StatusView) else view is not None
        with suppress(TimeoutError):
            await asyncio.wait_for(changed.wait(), limits.HEARTBEAT_LOST if is_in_doubt else None)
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
        asyncio.run(_follow(render, waybar=waybar))
    try:
        view = ask(StatusCall(), patience=limits.SHORT_PATIENCE if waybar else limits.PATIENCE)
        has_top = waybar and view.needs_you
        headlines = ask(HeadlinesCall(), patience=limits.SHORT_PATIENCE).headlines if has_top else []
        click.echo("\n".join(_waybar(view, headlines) if waybar else render(view)))
    except HungError as error:
        if not waybar:
            raise
        click.echo("\n".join(render(error)))  # Waybar would hide a module that exits with an error.
    except NotRunningError:
        if waybar:
            emit(None, False, render)
        raise
