"""Runs the benchmarks, and prints each row as it is measured. The table for the docs comes last."""

import sys
from collections.abc import Callable, Iterable

import click

from benchmarks import commands, intake, panel
from benchmarks.report import Row, table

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
    rows = []
    for part in parts or PARTS:
        for row in PARTS[part]():
            click.echo(str(row))
            rows.append(row)
    click.echo(f"\n{table(rows)}")
    sys.exit(any(row.is_missed for row in rows))


if __name__ == "__main__":
    main(prog_name="scripts/benchmark")
