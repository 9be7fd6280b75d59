"""`omadigest mode` and `omadigest sweep`."""

import asyncio
from collections.abc import Iterator

import click

from omadigest.adapters import paths
from omadigest.adapters.bus.client import HungError, NotRunningError
from omadigest.api.base import shape
from omadigest.api.quiet import DesktopCall, DesktopView, ModeView, SetModeCall, SweepCall
from omadigest.api.status import StatusCall
from omadigest.cli.daemon import ask
from omadigest.cli.durations import Duration
from omadigest.cli.output import bold, dim, emit, json_option, local_time, plain, wrapped
from omadigest.cli.prompts import confirm
from omadigest.core import limits
from omadigest.core.wording import counted

_MEANINGS = {
    "observe": "Popups appear as usual.",
    "focus": "One digest when it ends.",
    "batch": "Digests at the scheduled times.",
}


@shape
class _ModeHere(DesktopView):
    mode: str
    mode_until: str | None


def _mode(view: ModeView | _ModeHere) -> Iterator[str]:
    until = f" until {local_time(view.mode_until)}" if view.mode_until else ""
    yield f"{bold(view.mode.capitalize() + until)}. {_MEANINGS[view.mode]}"
    for note in view.notes:
        yield from map(dim, wrapped(note, 0))


def _observe() -> ModeView:
    """Popups must come back whatever state the daemon is in."""
    try:
        return ask(SetModeCall(mode="observe"), patience=limits.SHORT_PATIENCE)
    except (HungError, NotRunningError) as error:
        from omadigest.adapters.desktops.restore import observe_without_daemon

        asyncio.run(observe_without_daemon(paths.state_folder()))
        return ModeView(mode="observe", mode_until=None, needs_consent=False, change="", notes=[str(error)])


@click.command()
@click.argument("name", type=click.Choice(list(_MEANINGS)), required=False)
@click.option("--for", "minutes", type=Duration(), help="End focus after this long, such as 50m.")
@click.option("--yes", is_flag=True, help="Allow the change that your notification server's config needs.")
@json_option
def mode(name: str | None, minutes: float | None, yes: bool, as_json: bool) -> None:
    """Hold popups back (focus, batch), or let them appear (observe).

    With no name, shows the mode and what this desktop cannot do.
    """
    if minutes is not None and name != "focus":
        raise click.UsageError("--for goes with focus.")
    if name is None:
        status = ask(StatusCall())
        emit(
            _ModeHere(**vars(ask(DesktopCall())), mode=status.mode, mode_until=status.mode_until),
            as_json,
            _mode,
        )
        return
    view = _observe() if name == "observe" else ask(SetModeCall(mode=name, minutes=minutes))
    if view.needs_consent:
        click.echo(f"To hold popups back, OmaDigest needs this change.\n\n{plain(view.change)}\n", err=True)
        confirm("Make this change?", yes)
        view = ask(SetModeCall(mode=name, minutes=minutes, consent=True))
    emit(view, as_json, _mode)


@click.command()
@json_option
def sweep(as_json: bool) -> None:
    """Clear promotions and nags from the screen."""
    emit(ask(SweepCall()), as_json, lambda view: [f"Cleared {counted(view.cleared, 'popup')}."])
