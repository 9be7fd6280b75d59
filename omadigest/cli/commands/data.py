"""What is kept: listing it, limiting it, exporting it and deleting it."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

import click

from omadigest.cli import render
from omadigest.cli.daemon import call
from omadigest.cli.output import View, confirm, dim, emit, json_option, plain, styled, table
from omadigest.core import limits
from omadigest.core.errors import BadInputError
from omadigest.core.records.vocabulary import Privacy
from omadigest.core.wording import counted


@click.command()
@click.option("--app", metavar="APP", help="Only this app's.")
@click.option("--limit", type=click.IntRange(0), metavar="N", help="Only the newest N.")
@json_option
def items(app: str | None, limit: int | None, as_json: bool) -> None:
    """List the retained notifications, newest first."""
    emit(call("Items", app=app, limit=limit), as_json, render.items)


def _privacy(view: View) -> Iterator[str]:
    rows = [
        (app["app"], app["mode"], "you" if app["explicit"] else "default", app["items"])
        for app in view["apps"]
    ]
    yield from (
        table(rows, header=("App", "Mode", "Set by", "Items")) if rows else ["No app has been seen yet."]
    )
    yield ""
    yield from map(dim, table([(mode["mode"], mode["meaning"]) for mode in view["modes"]]))
    yield from (styled(app["warning"], fg="yellow") for app in view["apps"] if app["warning"])


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def privacy(context: click.Context, as_json: bool) -> None:
    """List or set how much is kept of each app."""
    if context.invoked_subcommand is None:
        emit(call("Privacy"), as_json, _privacy)


def _erased(view: View) -> Iterator[str]:
    nouns = {
        "items": ("item",),
        "entries": ("entry", "entries"),
        "episodes": ("episode",),
        "watches": ("watch", "watches"),
    }
    counts = [counted(count, *nouns[name]) for name, count in view["erased"].items() if count]
    yield f"Erased {', '.join(counts)}." if counts else "There was nothing to erase."
    for path in view.get("set_aside", ()):
        yield styled(f"A damaged database that was set aside may still hold text: {path}", fg="yellow")


def _privacy_set(view: View) -> Iterator[str]:
    yield plain(f"{view['app']} is now {view['mode']}.")
    if any(view["erased"].values()):
        yield from _erased(view)
    if view["warning"]:
        yield styled(view["warning"], fg="yellow")


@privacy.command("set")
@click.argument("app")
@click.argument("mode", type=click.Choice([mode.value for mode in Privacy], case_sensitive=False))
@json_option
def set_privacy(app: str, mode: str, as_json: bool) -> None:
    """Set an app's mode.

    Setting count or ignore erases the app's text at once, with all that was derived from it.
    """
    emit(call("SetPrivacy", app=app, mode=mode), as_json, _privacy_set)


@click.command()
@click.option("--app", metavar="APP", help="All that came from this app.")
@click.option("--history", is_flag=True, help="All that came from notifications.")
@click.option("--digest", metavar="ID", help="One digest, with its episodes and outcomes.")
@click.option("--all", "everything", is_flag=True, help="All that is stored. Settings and rules stay.")
@click.option("--yes", is_flag=True, help="Do not ask.")
@json_option
def forget(
    app: str | None, history: bool, digest: str | None, everything: bool, yes: bool, as_json: bool
) -> None:
    """Delete what is stored, for good."""
    choices = {
        f"all that came from {app}": app is not None,
        "all that came from notifications": history,
        "this digest": digest is not None,
        "all that is stored": everything,
    }
    chosen = [what for what, is_chosen in choices.items() if is_chosen]
    if len(chosen) != 1:
        raise click.UsageError("Give exactly one of --app, --history, --digest and --all.")
    confirm(f"Delete {chosen[0]}, for good?", yes)
    emit(call("Forget", app=app, history=history, digest=digest, all=everything), as_json, _erased)


def _flattened(settings: View, prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in settings.items():
        if isinstance(value, dict) and value:
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, json.dumps(value, ensure_ascii=False)


def _settings(view: View) -> Iterator[str]:
    return table(list(_flattened(view["settings"])))


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def settings(context: click.Context, as_json: bool) -> None:
    """List or change the settings."""
    if context.invoked_subcommand is None:
        emit(call("Settings"), as_json, _settings)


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
    emit(call("SetSetting", key=key, value=parsed), as_json, lambda _: ["Saved."])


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
    for notification in reversed(call("Record", with_text=with_text)["notifications"]):
        line = json.dumps(notification, ensure_ascii=False).encode() + b"\n"
        size += len(line)
        if size > limits.FIXTURE_BYTES:
            break
        lines.append(line)
    try:
        with os.fdopen(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as output:
            output.writelines(reversed(lines))
    except OSError as error:
        raise BadInputError(f"Cannot write {file}: {error.strerror}. Name a new file.") from None
    summary = {"file": str(file), "items": len(lines), "with_text": with_text}
    emit(summary, as_json, lambda _: [plain(f"Wrote {counted(len(lines), 'item')} to {file}.")])
