"""The product's public surface, read from its own types."""

from dataclasses import MISSING, fields, is_dataclass
from types import UnionType
from typing import get_args, get_origin

import click

from omadigest.api.encoding import OWN_SETTINGS
from omadigest.app.main import omadigest


def arguments(call):
    """An optional one ends in a question mark."""
    return [field.name + ("" if field.default is MISSING else "?") for field in fields(call)]


def within(kind):
    """The shape that a field holds, alone or in a list, if it holds one."""
    if isinstance(kind, UnionType) or get_origin(kind) is list:
        return within(get_args(kind)[0])
    return kind if is_dataclass(kind) else None


def own_fields(shape):
    return [field for field in fields(shape) if field.name != OWN_SETTINGS]


def commands(command=omadigest, words=()):
    """Every command by its words, with its flags."""
    context = click.Context(command)
    options = [each for each in command.get_params(context) if isinstance(each, click.Option)]
    found = {words: {flag for each in options for flag in (*each.opts, *each.secondary_opts)}}
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        found |= commands(command.get_command(context, name), (*words, name))
    return found
