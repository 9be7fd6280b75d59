"""Runs the checks and prints them."""

import asyncio
import sys
from collections.abc import Iterator

import click

from omadigest.app.doctor.check import Check
from omadigest.cli.output import bold, emit, json_option, styled, wrapped

_COLOURS = {"ok": "green", "warning": "yellow", "problem": "red"}
_STATE_WIDTH, _NAME_WIDTH = 9, 11


def _text(checks: list[Check]) -> Iterator[str]:
    indent = _STATE_WIDTH + _NAME_WIDTH
    for check in checks:
        margin = styled(check.state.ljust(_STATE_WIDTH), fg=_COLOURS[check.state])
        margin += check.name.ljust(_NAME_WIDTH)
        lines = [*wrapped(check.detail, indent), *map(bold, wrapped(check.remedy, indent))]
        yield from ((" " * indent if number else margin) + line for number, line in enumerate(lines))


@click.command()
@json_option
def doctor(as_json: bool) -> None:
    """Check the set-up, and explain whatever is missing.

    It changes nothing and starts nothing. Exits with 1 if it finds a problem; a warning is not one.
    """
    from omadigest.adapters import paths
    from omadigest.adapters.config.files import ConfigFiles
    from omadigest.app.doctor import files, qt, session

    config = ConfigFiles(paths.config_folder(), None)
    settings = config.load().settings
    on_the_bus = asyncio.run(session.checks(settings))
    checks = [
        *files.with_config(on_the_bus, config.problems),
        *files.state(),
        qt.libraries(),
        files.autostart(),
    ]
    is_sound = all(check.state != "problem" for check in checks)
    emit({"ok": is_sound, "checks": [check._asdict() for check in checks]}, as_json, lambda _: _text(checks))
    sys.exit(0 if is_sound else 1)
