"""The retained items: listing them, and exporting them for a bug report."""

import json
import os
from pathlib import Path

import click

from omadigest.api.base import shape
from omadigest.api.errors import BadInputError
from omadigest.api.items import ItemsCall, RecordCall
from omadigest.cli import render
from omadigest.cli.daemon import ask
from omadigest.cli.output import emit, json_option, plain
from omadigest.core import limits
from omadigest.core.wording import counted


@click.command()
@click.option("--app", metavar="APP", help="Only this app's.")
@click.option("--limit", type=click.IntRange(0), metavar="N", help="Only the newest N.")
@json_option
def items(app: str | None, limit: int | None, as_json: bool) -> None:
    """List the retained notifications, newest first."""
    emit(ask(ItemsCall(app=app, limit=limit)), as_json, render.items)


@shape
class _Written:
    file: str
    items: int
    with_text: bool


@click.command()
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False))
@click.option(
    "--with-text", is_flag=True, help="Include titles and bodies. Read the file before you share it."
)
@json_option
def record(file: Path, with_text: bool, as_json: bool) -> None:
    """Write the retained items as a fixture, for a bug report.

    Without --with-text it holds only each item's app, time and urgency.
    """
    lines: list[bytes] = []
    size = 0
    for notification in reversed(ask(RecordCall(with_text=with_text)).notifications):
        line = json.dumps(vars(notification), ensure_ascii=False).encode() + b"\n"
        size += len(line)
        if size > limits.FIXTURE_BYTES:
            break
        lines.append(line)
    try:
        with os.fdopen(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as output:
            output.writelines(reversed(lines))
    except OSError as error:
        raise BadInputError(f"Cannot write {file}: {error.strerror}. Name a new file.") from None
    summary = _Written(file=str(file), items=len(lines), with_text=with_text)
    emit(summary, as_json, lambda _: [plain(f"Wrote {counted(len(lines), 'item')} to {file}.")])
