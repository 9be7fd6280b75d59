"""Writing to a terminal. Only this module's own styles reach it as control sequences."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any, TypeVar

import click

from omadigest.api.encoding import to_json

_View = TypeVar("_View")

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_WIDEST = 110


def plain(text: object) -> str:
    return _CONTROLS.sub(lambda control: " " if control[0] == "\t" else "", str(text))


def styled(text: object, **style: Any) -> str:
    """Takes the arguments of `click.style`. Styles are dropped when output is not a terminal."""
    return plain(text) if os.environ.get("NO_COLOR") else click.style(plain(text), **style)


def bold(text: object) -> str:
    return styled(text, bold=True)


def dim(text: object) -> str:
    return styled(text, dim=True)


def wrapped(text: str, indent: int) -> Iterator[str]:
    """Its lines, made plain and fitted to the terminal beside an indent that the caller adds."""
    import wcwidth  # Slow to import, and neither a status bar nor an agent's hook needs it.

    width = max(20, min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST) - indent)
    for line in plain(text).splitlines():
        yield from wcwidth.wrap(line, width, break_on_hyphens=False)


def table(rows: Sequence[Sequence[object]], *, header: Sequence[str] = ()) -> Iterator[str]:
    import wcwidth

    cells = [[" ".join(plain(cell).split()) for cell in row] for row in ([header, *rows] if header else rows)]
    widths = [max(map(wcwidth.width, column)) for column in zip(*cells, strict=True)]
    for number, row in enumerate(cells):
        padded = (wcwidth.ljust(cell, width) for cell, width in zip(row, widths, strict=True))
        line = "  ".join(padded).rstrip()
        yield dim(line) if header and number == 0 else line


def local_time(iso: str) -> str:
    """The time of day, with the date unless that is today."""
    moment = datetime.fromisoformat(iso).astimezone()
    return moment.strftime(
        "%H:%M" if moment.date() == datetime.now().astimezone().date() else "%a %-d %b %H:%M"
    )


def emit(view: _View, as_json: bool, render: Callable[[_View], Iterable[str]]) -> None:
    """`render` gives lines whose data it has passed through `plain`, `styled`, `wrapped` or `table`."""
    if sys.stdout is None:
        raise OSError("Standard output is closed.")
    lines = [to_json(view)] if as_json else render(view)
    for line in lines:
        click.echo(line)
