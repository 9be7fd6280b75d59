"""The sample day through the real pipeline: in the panel if there is a display, otherwise printed."""

import sys

import click

from omadigest.app.window import has_display
from omadigest.cli import render
from omadigest.cli.output import emit, json_option


@click.command()
@click.option("--print", "printed", is_flag=True, help="Print the digests even if there is a display.")
@json_option
def demo(printed: bool, as_json: bool) -> None:
    """Try it on an invented working day.

    Nothing of yours is read or changed, and no session bus is needed.
    """
    from omadigest.app import sample_day

    if has_display() and not (printed or as_json):
        from omadigest.panel.main import run

        with sample_day.afternoon() as open_client:
            sys.exit(run(open_client, show=True))
    if not as_json:
        click.echo("An invented working day, digested in batch mode at 09:00, 13:00 and 17:00.\n")
    emit(sample_day.replayed(), as_json, render.replay)
