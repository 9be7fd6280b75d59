"""`omadigest screen`."""

import click

from omadigest.api.quiet import SetLockedCall
from omadigest.cli.daemon import ask
from omadigest.cli.output import emit, json_option


@click.command()
@click.argument("state", type=click.Choice(["locked", "unlocked"]))
@json_option
def screen(state: str, as_json: bool) -> None:
    """Say that the screen is locked or unlocked, from a lock script.

    While it is locked, OmaDigest's popups carry no text.
    """
    view = ask(SetLockedCall(locked=state == "locked"))
    emit(view, as_json, lambda view: [f"The screen counts as {'locked' if view.locked else 'unlocked'}."])
