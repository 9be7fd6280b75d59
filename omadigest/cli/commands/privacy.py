"""Limiting what is kept, and deleting it."""

from collections.abc import Iterator

import click

from omadigest.api.privacy import (
    ChangedPrivacy,
    DeclinedText,
    DeclineTextCall,
    ErasureView,
    ForgetCall,
    PrivacyCall,
    PrivacyView,
    SetPrivacyCall,
)
from omadigest.cli.daemon import ask
from omadigest.cli.output import dim, emit, json_option, plain, styled, table
from omadigest.cli.prompts import confirm
from omadigest.cli.questions import questions
from omadigest.core.records.vocabulary import Privacy
from omadigest.core.wording import counted


def _privacy(view: PrivacyView) -> Iterator[str]:
    rows = [(app.app, app.mode, "you" if app.explicit else "default", app.items) for app in view.apps]
    yield from (
        table(rows, header=("App", "Mode", "Set by", "Items")) if rows else ["No app has been seen yet."]
    )
    yield ""
    yield from map(dim, table([(mode.mode, mode.meaning) for mode in view.modes]))
    yield from (styled(app.warning, fg="yellow") for app in view.apps if app.warning)
    yield from questions(view.questions, most=None)


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def privacy(context: click.Context, as_json: bool) -> None:
    """List or set how much is kept of each app."""
    if context.invoked_subcommand is None:
        emit(ask(PrivacyCall()), as_json, _privacy)


def _erased(view: ErasureView) -> Iterator[str]:
    nouns = {
        "items": ("item",),
        "entries": ("entry", "entries"),
        "episodes": ("episode",),
        "watches": ("watch", "watches"),
        "people": ("person", "people"),
        "corrections": ("correction",),
    }
    counts = [counted(count, *nouns[name]) for name, count in vars(view.erased).items() if count]
    if view.deleted_files:
        counts.append(counted(len(view.deleted_files), "damaged database"))
    yield f"Erased {', '.join(counts)}." if counts else "There was nothing to erase."


def _privacy_set(view: ChangedPrivacy) -> Iterator[str]:
    yield plain(f"{view.app} is now {view.mode}.")
    if any(vars(view.erased).values()) or view.deleted_files:
        yield from _erased(view)
    if view.warning:
        yield styled(view.warning, fg="yellow")


@privacy.command("set")
@click.argument("app")
@click.argument("mode", type=click.Choice([mode.value for mode in Privacy], case_sensitive=False))
@json_option
def set_privacy(app: str, mode: str, as_json: bool) -> None:
    """Set an app's mode.

    Setting count or ignore erases the app's text at once, with all that was derived from it.
    """
    emit(ask(SetPrivacyCall(app=app, mode=mode)), as_json, _privacy_set)


def _declined(view: DeclinedText) -> Iterator[str]:
    yield plain(f"{view.app} is only counted.")
    if any(vars(view.erased).values()) or view.deleted_files:
        yield from _erased(view)


@privacy.command()
@click.argument("app")
@json_option
def decline(app: str, as_json: bool) -> None:
    """Answer no to keeping an app's text.

    The app is only counted, and text that an earlier version kept of it is erased. The sites that a browser
    names keep their modes.
    """
    emit(ask(DeclineTextCall(app=app)), as_json, _declined)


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
    emit(ask(ForgetCall(app=app, history=history, digest=digest, all=everything)), as_json, _erased)
