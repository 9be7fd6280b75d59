"""`omadigest settings`."""

import json
from collections.abc import Iterator

import click

from omadigest.api.base import Document
from omadigest.api.settings import SetSettingCall, SettingsCall, SettingsView
from omadigest.cli.daemon import ask
from omadigest.cli.output import emit, json_option, table


def _flattened(settings: Document, prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in settings.items():
        if isinstance(value, dict) and value:
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, json.dumps(value, ensure_ascii=False)


def _settings(view: SettingsView) -> Iterator[str]:
    return table(list(_flattened(view.settings)))


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def settings(context: click.Context, as_json: bool) -> None:
    """List or change the settings."""
    if context.invoked_subcommand is None:
        emit(ask(SettingsCall()), as_json, _settings)


@settings.command("set")
@click.argument("key")
@click.argument("value")
@json_option
def set_setting(key: str, value: str, as_json: bool) -> None:
    """Change one setting.

    VALUE is JSON, or else plain text: omadigest settings set schedule '["09:30", "16:00"]'
    """
    try:
        parsed = json.loads(value)
    except ValueError:
        parsed = value
    emit(ask(SetSettingCall(key=key, value=parsed)), as_json, lambda _: ["Saved."])
