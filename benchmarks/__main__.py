"""Runs the benchmarks, and prints each row as it is measured."""

import sys
from collections.abc import Callable, Iterable

import click

from benchmarks import commands, intake, panel
from benchmarks.report import Row

PARTS: dict[str, Callable[[], Iterable[Row]]] = {
    "idle": intake.idle,
    "floods": intake.floods,
    "paced": intake.paced,
    "long": intake.long_bodies,
    "full": intake.full,
    "dunst": intake.dunst,
    "status": commands.status,
    "plus": commands.plus,
    "replay": commands.replay,
    "panel": panel.measure,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    """Measure the named parts, or all of them. Exits with 1 if a target is missed."""
    missed = False
    for part in parts or PARTS:
        for row in PARTS[part]():
            click.echo(str(row))
            missed |= row.is_missed
    sys.exit(missed)


if __name__ == "__main__":
    main(prog_name="scripts/benchmark")
