"""Lengths of time and moments on the command line."""

import time
from datetime import UTC

import click

from omadigest.api.errors import BadInputError
from omadigest.core.times.typed import typed_minutes, typed_moment


class Duration(click.ParamType[float]):
    """Gives minutes."""

    name = "duration"

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> float:
        minutes = typed_minutes(str(value))
        if minutes is None:
            self.fail(f"{value!r} is not a length of time. Write it like 50m, 1h30m or 2d.", param, ctx)
        return minutes


class When(click.ParamType[str]):
    """Only checks the wording. The daemon works out the moment, since its clock and zone count."""

    name = "when"

    def __init__(self, bare_unit: str = "") -> None:
        self._bare_unit = bare_unit

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> str:
        text = str(value).strip()
        text += self._bare_unit if text.isdigit() else ""
        try:
            typed_moment(text, time.time(), UTC)
        except BadInputError as error:
            self.fail(str(error), param, ctx)
        return text
