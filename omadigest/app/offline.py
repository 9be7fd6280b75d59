"""The commands that read a fixture. They need no daemon, and store nothing."""

from collections.abc import Sequence
from datetime import tzinfo
from pathlib import Path
from typing import TYPE_CHECKING

import click

from omadigest.api.errors import BadInputError
from omadigest.api.items import ItemList
from omadigest.cli import render
from omadigest.cli.output import emit, json_option, plain
from omadigest.core import limits
from omadigest.core.records.vocabulary import Mode

if TYPE_CHECKING:
    from omadigest.core.config import Config
    from omadigest.core.replay.fixtures import FixtureStep, Recording

_file_argument = click.argument("file", type=click.Path(path_type=Path, allow_dash=True, readable=False))
_me_option = click.option(
    "--me", multiple=True, metavar="NAME", help="What people call the reader. May be repeated."
)


def read_fixture(path: Path, zone: tzinfo) -> "list[FixtureStep] | Recording":
    from omadigest.core.replay.fixtures import parse_fixture

    try:
        with click.open_file(str(path), "rb") as file:
            return parse_fixture(file.read(limits.FIXTURE_BYTES + 1), zone)
    except OSError as error:
        raise BadInputError(f"Cannot read {path}: {error.strerror}.") from None
    except BadInputError as error:
        raise BadInputError(f"Cannot use {path}: {error}.") from None


def _own_config(names: Sequence[str], *, allow_all: bool = False) -> "Config":
    """With a broken file, the result would not be the one that the user's settings give."""
    from omadigest.adapters import paths
    from omadigest.adapters.config.files import ConfigFiles

    files = ConfigFiles(paths.config_folder(), None)
    config = files.load(names=names, allow_all=allow_all)
    if config.privacy.unreadable and not allow_all:
        raise BadInputError(" ".join(files.problems))
    for problem in files.problems:
        click.echo(f"warning: {plain(problem)}", err=True)
    return config


@click.command()
@_file_argument
@_me_option
@json_option
def explain(file: Path, me: tuple[str, ...], as_json: bool) -> None:
    """Show how each notification in a file is read.

    FILE holds JSON Lines or one JSON array. Each item's privacy mode is shown but not applied;
    secrets are still masked.
    """
    from omadigest.core.replay import explain as explaining
    from omadigest.core.replay.fixtures import notifications_in
    from omadigest.core.views.items import item_view

    config = _own_config(me)
    fixture = read_fixture(file, config.zone)
    if not isinstance(fixture, list):
        raise BadInputError(f"{file} holds recorded decisions, not notifications. Use `omadigest replay`.")
    emit(
        ItemList(items=[item_view(item) for item in explaining.explain(notifications_in(fixture), config)]),
        as_json,
        render.items,
    )


@click.command()
@_file_argument
@click.option(
    "--mode",
    type=click.Choice([mode.value for mode in Mode], case_sensitive=False),
    default=Mode.OBSERVE.value,
    show_default=True,
    help="Focus ends with the last notification.",
)
@click.option("--allow-all", is_flag=True, help="Treat every app as local.")
@_me_option
@json_option
def replay(file: Path, mode: str, allow_all: bool, me: tuple[str, ...], as_json: bool) -> None:
    """Run a file of notifications through the real broker.

    It runs on a virtual clock, with your rules, templates and schedule, until a day after the last
    notification. A file of recorded decisions is scored as it stands.
    """
    from omadigest.core.replay import runs

    config = _own_config(me, allow_all=allow_all)
    fixture = read_fixture(file, config.zone)
    result = (
        runs.replay(fixture, config, Mode(mode)) if isinstance(fixture, list) else runs.score(fixture, config)
    )
    emit(result, as_json, render.replay)
