"""Lengths of time on the command line."""

import re

import click

_PARTS = re.compile(
    r"(?:(\d{1,4}(?:\.\d+)?)\s*h(?:ours?|rs?)?)?\s*(?:(\d{1,6}(?:\.\d+)?)\s*(m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)?)?"
)


class Duration(click.ParamType[float]):
    """Gives minutes."""

    name = "duration"

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> float:
        match = _PARTS.fullmatch(str(value).strip().lower())
        hours, rest, unit = match.groups("") if match else ("", "", "")
        minutes = float(hours or 0) * 60 + float(rest or 0) / (60 if unit.startswith("s") else 1)
        if minutes <= 0:
            self.fail(f"{value!r} is not a length of time. Write it like 50m, 2h or 1h30m.", param, ctx)
        return minutes
