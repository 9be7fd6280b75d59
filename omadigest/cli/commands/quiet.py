"""`omadigest mode` and `omadigest sweep`."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace

import click

from omadigest.adapters import paths
from omadigest.adapters.bus.client import HungError, NotRunningError
from omadigest.api.base import shape
from omadigest.api.quiet import DesktopCall, DesktopView, ModeView, PrepareQuietCall, SetModeCall, SweepCall
from omadigest.api.status import StatusCall
from omadigest.cli.daemon import ask
from omadigest.cli.durations import Duration
from omadigest.cli.modes import mode_words
from omadigest.cli.output import bold, dim, emit, json_option, plain, wrapped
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
    mode_reason: str


def _mode(view: ModeView | _ModeHere) -> Iterator[str]:
    reason = view.mode_reason if isinstance(view, _ModeHere) else ""
    yield f"{bold(mode_words(view.mode.capitalize(), view.mode_until, reason))}. {_MEANINGS[view.mode]}"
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


def _consented(call: SetModeCall | PrepareQuietCall, yes: bool) -> ModeView:
    view = ask(call)
    if not view.needs_consent:
        return view
    click.echo(f"To hold popups back, OmaDigest needs this change.\n\n{plain(view.change)}\n", err=True)
    confirm("Make this change?", yes)
    return ask(replace(call, consent=True))


@click.command()
@click.argument("name", type=click.Choice(list(_MEANINGS)), required=False)
@click.option("--for", "minutes", type=Duration(), help="End focus after this long, such as 50m.")
@click.option("--until-meeting", is_flag=True, help="End focus when your next meeting starts.")
@click.option("--prepare", is_flag=True, help="Switch nothing, but set the desktop up for automatic quiet.")
@click.option("--yes", is_flag=True, help="Allow the change that your notification server's config needs.")
@json_option
def mode(
    name: str | None, minutes: float | None, until_meeting: bool, prepare: bool, yes: bool, as_json: bool
) -> None:
    """Hold popups back (focus, batch), or let them appear (observe).

    With no name, shows the mode and what this desktop cannot do.
    """
    if (minutes is not None or until_meeting) and name != "focus":
        raise click.UsageError(f"{'--until-meeting' if until_meeting else '--for'} goes with focus.")
    if prepare and name:
        raise click.UsageError("--prepare takes no mode.")
    if prepare:
        emit(
            _consented(PrepareQuietCall(), yes),
            as_json,
            lambda view: view.notes or ["This desktop is set up."],
        )
        return
    if name is None:
        status = ask(StatusCall())
        emit(
            _ModeHere(
                **vars(ask(DesktopCall())),
                mode=status.mode,
                mode_until=status.mode_until,
                mode_reason=status.mode_reason,
            ),
            as_json,
            _mode,
        )
        return
    call = SetModeCall(mode=name, minutes=minutes, until_meeting=until_meeting)
    emit(_observe() if name == "observe" else _consented(call, yes), as_json, _mode)


@click.command()
@json_option
def sweep(as_json: bool) -> None:
    """Clear promotions and nags from the screen."""
    emit(ask(SweepCall()), as_json, lambda view: [f"Cleared {counted(view.cleared, 'popup')}."])
