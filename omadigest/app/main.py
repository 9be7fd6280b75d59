"""The `omadigest` command. Each subcommand's module is imported only when it is used."""

from importlib import import_module

import click

from omadigest import __version__
from omadigest.api.errors import ErrorCode
from omadigest.cli.failures import print_code

# Headings of the help, each with its commands and their modules under `omadigest`.
COMMANDS = {
    "Running": {
        "panel": "app.start",
        "daemon": "app.start",
        "demo": "app.demo",
        "status": "cli.commands.status",
    },
    "What needs me": {
        "digest": "cli.commands.digests",
        "open": "cli.commands.entries",
        "go": "cli.commands.going",
        "reply": "cli.commands.going",
        "done": "cli.commands.entries",
        "undo": "cli.commands.entries",
        "snooze": "cli.commands.entries",
        "why": "cli.commands.entries",
        "feedback": "cli.commands.entries",
        "seen": "cli.commands.entries",
        "digests": "cli.commands.digests",
        "show": "cli.commands.digests",
    },
    "Teaching": {
        "correct": "cli.commands.teaching",
        "corrections": "cli.commands.teaching",
        "people": "cli.commands.teaching",
    },
    "Quiet": {
        "mode": "cli.commands.quiet",
        "screen": "cli.commands.screen",
        "sweep": "cli.commands.quiet",
    },
    "Memory": {
        "report": "cli.commands.report",
        "timeline": "cli.commands.memory",
        "search": "cli.commands.memory",
        "memory": "cli.commands.memory",
        "watches": "cli.commands.memory",
        "calibration": "cli.commands.memory",
        "decisions": "cli.commands.memory",
        "items": "cli.commands.items",
    },
    "Settings": {
        "rules": "cli.commands.rules",
        "templates": "cli.commands.templates",
        "suggestions": "cli.commands.templates",
        "privacy": "cli.commands.privacy",
        "forget": "cli.commands.privacy",
        "settings": "cli.commands.settings",
        "model": "cli.commands.model",
    },
    "Sources and agents": {
        "sources": "cli.commands.sources",
        "push": "cli.commands.push",
        "hooks": "app.hooks",
        "hook": "cli.commands.hook",
        "mcp": "mcp.command",
        "agent": "cli.commands.agents",
        "handoff": "cli.commands.agents",
        "claim": "cli.commands.agents",
    },
    "Set-up": {
        "doctor": "app.doctor.command",
        "install": "app.install",
        "uninstall": "app.install",
    },
    "Checking": {
        "explain": "app.offline",
        "replay": "app.offline",
        "eval": "app.evaluation",
        "record": "cli.commands.items",
    },
}
_MODULES = {name: module for commands in COMMANDS.values() for name, module in commands.items()}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        values = vars(import_module(f"omadigest.{_MODULES[cmd_name]}")).values()
        return next(value for value in values if isinstance(value, click.Command) and value.name == cmd_name)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            error.show()
            print_code(ErrorCode.BAD_INPUT, error.format_message())
            ctx.exit(error.exit_code)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, _MODULES))
        for heading, names in COMMANDS.items():
            commands = {name: command for name in names if (command := self.get_command(ctx, name))}
            with formatter.section(heading):
                formatter.write_dl(
                    [(name.ljust(width), each.get_short_help_str(90)) for name, each in commands.items()]
                )


@click.group(
    cls=_Commands,
    name="omadigest",
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Most commands take --json. See `omadigest COMMAND --help`.",
)
@click.version_option(__version__, prog_name="omadigest")
@click.pass_context
def omadigest(context: click.Context) -> None:
    """Short, cited answers to "what needs me?", from your desktop's notifications.

    With no command, starts the daemon if it is not running, and the tray.
    """
    if context.invoked_subcommand is None:
        from omadigest.app.start import start_all

        start_all()
