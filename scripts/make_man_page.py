"""Writes packaging/omadigest.1 from the commands' own help. Run it after changing a command."""

import inspect
import re
from collections.abc import Iterator
from pathlib import Path

import click

from omadigest import __version__
from omadigest.app.main import COMMANDS, omadigest

PAGE = Path(__file__).resolve().parent.parent / "packaging/omadigest.1"

_END = r""".SH FILES
.TP
.I $XDG_CONFIG_HOME/omadigest/
settings.toml, privacy.toml, rules.toml, apps.toml and templates/.
All are optional, and a change applies at once.
The default folder is ~/.config/omadigest.
.TP
.I $XDG_STATE_HOME/omadigest/
The database, and the log of a daemon that systemd did not start.
The default folder is ~/.local/state/omadigest.
.SH ENVIRONMENT
.TP
.B DBUS_SESSION_BUS_ADDRESS
The bus to listen on. The default is the socket $XDG_RUNTIME_DIR/bus.
.TP
.B NO_COLOR
If set, nothing is printed in colour.
.SH EXIT STATUS
0 on success, 2 for bad input, and 1 for any other failure.
.SH SEE ALSO
.BR notify\-send (1),
.BR systemctl (1)"""


def _escaped(text: str) -> str:
    text = " ".join(text.split()).replace("\\", r"\e").replace("-", r"\-")
    text = re.sub(r"`([^`]+)`", r"\\fB\1\\fR", text)
    text = re.sub(r"[^\0-\x7f]", lambda letter: rf"\[u{ord(letter[0]):04X}]", text)
    return rf"\&{text}" if text.startswith((".", "'")) else text


def _help(command: click.Command) -> Iterator[str]:
    for number, paragraph in enumerate(inspect.cleandoc(command.help or "").split("\n\n")):
        if number:
            yield ".sp"
        if paragraph.startswith("\b"):  # click's mark for lines that are not to be joined
            yield "\n.br\n".join(map(_escaped, paragraph.splitlines()[1:]))
        else:
            yield _escaped(paragraph)


def _options(context: click.Context) -> Iterator[str]:
    for parameter in context.command.params:
        if isinstance(parameter, click.Option) and (described := parameter.get_help_record(context)):
            yield from (".TP", rf"\fB{_escaped(described[0])}\fR", _escaped(described[1]) or r"\&")


def _command(parent: click.Context, name: str) -> Iterator[str]:
    assert isinstance(parent.command, click.Group)
    command = parent.command.get_command(parent, name)
    assert command
    context = click.Context(command, parent, name)
    usage = " ".join(piece for piece in command.collect_usage_pieces(context) if piece != "[OPTIONS]")
    yield from (".TP", rf"\fB{_escaped(context.command_path)}\fR {_escaped(usage)}".rstrip(), *_help(command))
    if options := list(_options(context)):
        yield from (".RS", *options, ".RE")
    if isinstance(command, click.Group):
        for each in command.list_commands(context):
            yield from _command(context, each)


def page() -> str:
    context = click.Context(omadigest, info_name="omadigest")
    lines = [
        r".\" Made by scripts/make_man_page.py.",
        f'.TH OMADIGEST 1 "" "OmaDigest {__version__}" "User Commands"',
        *(".nh", ".ad l"),
        *(".SH NAME", r"omadigest \- digest your desktop's notifications"),
        *(".SH SYNOPSIS", r"\fBomadigest\fR [\fICOMMAND\fR [\fIOPTIONS\fR] [\fIARGUMENTS\fR]]"),
        *(".SH DESCRIPTION", *_help(omadigest)),
        *(".SH OPTIONS", ".TP", r"\fB\-h, \-\-help\fR", "Show the help of any command.", *_options(context)),
        ".SH COMMANDS",
    ]
    for heading, names in COMMANDS.items():
        lines += [f".SS {heading}", *(line for name in names for line in _command(context, name))]
    return "\n".join([*lines, _END, ""])


if __name__ == "__main__":
    PAGE.write_text(page())
