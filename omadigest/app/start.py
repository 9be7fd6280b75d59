"""The commands that start the daemon and the panel."""

import click

from omadigest.app.window import has_display, show_panel


def start_all() -> None:
    import asyncio

    from omadigest.adapters.daemon_start import start_daemon
    from omadigest.api.status import StatusCall
    from omadigest.cli.daemon import ask

    asyncio.run(start_daemon())
    if has_display():
        show_panel(show=ask(StatusCall()).first_run)
    click.echo("The daemon is running. There is no display for the tray; try `omadigest digest`.", err=True)


@click.command()
def daemon() -> None:
    """Run the daemon alone, in the foreground.

    It needs a session bus but no display, and exits cleanly on SIGTERM.
    """
    import asyncio
    import logging

    from omadigest.daemon.main import run_daemon

    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    asyncio.run(run_daemon())


@click.command()
@click.option("--toggle", is_flag=True, help="Hide it if it is showing. Meant for a key binding.")
@click.option("--show", "target", metavar="ID", help="Open this digest or entry.")
def panel(toggle: bool, target: str | None) -> None:
    """Show the panel."""
    show_panel(toggle=toggle, target=target)
