"""Setting up the optional language model."""

import json
from collections.abc import Iterator
from typing import Any

import click

from omadigest.api.base import shape
from omadigest.api.model import (
    CancelReviewCall,
    CheckedModel,
    CheckModelCall,
    ForgetModelKeyCall,
    ListModelsCall,
    ModelCall,
    ModelOffCall,
    ModelRequestCall,
    ModelView,
    OfferedModel,
    OfferedModels,
    PresetView,
    SetModelCall,
    SetModelKeyCall,
    UnsentRequest,
)
from omadigest.cli.daemon import ask
from omadigest.cli.output import bold, dim, emit, json_option, plain, styled, table
from omadigest.cli.prompts import ask_secret
from omadigest.core.wording import counted

_url_option = click.option(
    "--url", metavar="URL", help="An OpenAI-compatible endpoint, usually ending in /v1."
)
_preset_option = click.option(
    "--preset", metavar="ID", help="Take the address from `omadigest model presets`."
)
_key_env_option = click.option(
    "--key-env", metavar="VAR", default="", help="Read the key from this variable of the daemon's."
)
_allow_http_option = click.option(
    "--allow-http", is_flag=True, help="Agree to unencrypted HTTP to another machine."
)


def _setup(view: ModelView) -> Iterator[str]:
    if not view.enabled:
        yield "No model is set up, so the built-in judge writes your digests."
        yield dim("Set one up with `omadigest model set`; `omadigest model presets` has starting points.")
        return
    shared = ", ".join(view.shared_apps) or "nothing"
    reads = (
        "local: it reads local and shared apps" if view.audience == "local" else f"remote: it reads {shared}"
    )
    rows = [
        ("Model", f"{view.name} at {view.url}"),
        ("Privacy", reads),
        ("Key", f"from ${view.key_env}" if view.key_env else "from the keyring, if one is stored"),
        ("Deadline", f"{view.seconds:g} s a review"),
        ("Today", f"{view.reviews_today} of {view.reviews_limit} automatic reviews"),
    ]
    yield from table([*rows, ("Last review", view.note)] if view.note else rows)
    if view.warning:
        yield styled(view.warning, fg="yellow")


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def model(context: click.Context, as_json: bool) -> None:
    """Show or set up the optional language model."""
    if context.invoked_subcommand is None:
        emit(ask(ModelCall()), as_json, _setup)


@model.command("set")
@_url_option
@_preset_option
@click.option("--name", metavar="NAME", help="The model's name on that server. Without it, they are listed.")
@click.option(
    "--local/--remote", default=None, help="Whether it runs on this machine, and may read local apps."
)
@_key_env_option
@_allow_http_option
@click.option("--seconds", type=float, metavar="N", help="The deadline for a whole review.")
@click.option("--max-bytes", type=int, metavar="N", help="Evidence in one review; less suits a small model.")
@json_option
def set_(as_json: bool, **options: Any) -> None:
    """Use a model for digests."""
    if options["name"] is None:
        server = {name: options[name] for name in ("url", "preset", "key_env", "allow_http")}
        offered = "\n".join(_models(ask(ListModelsCall(**server))))
        raise click.UsageError(f"Choose one of the server's models with --name.\n\n{offered}")
    emit(ask(SetModelCall(**options)), as_json, _setup)


def _models(view: OfferedModels) -> Iterator[str]:
    if not view.models:
        yield plain(f"{view.url} has no models yet.")
        return
    yield from table([(each.name, _remarks(each)) for each in view.models])


def _remarks(model: OfferedModel) -> str:
    remarks = ["runs on another machine"] if model.forwarded else []
    if model.shutdown_date:
        remarks.append(f"shuts down on {model.shutdown_date}")
    return ", ".join(remarks)


@model.command("list")
@_url_option
@_preset_option
@_key_env_option
@_allow_http_option
@json_option
def list_(as_json: bool, **options: Any) -> None:
    """List the models that a server offers.

    Without an address or a preset, it asks the server that is set up.
    """
    emit(ask(ListModelsCall(**options)), as_json, _models)


def _checked(view: CheckedModel) -> Iterator[str]:
    yield plain(f"{view.name} answered in {view.seconds:.1f} s.")
    if ends := view.shutdown_date:
        yield styled(f"It shuts down on {ends}. `omadigest model list` has others.", fg="yellow")


@model.command()
@json_option
def off(as_json: bool) -> None:
    """Stop using the model. A stored key stays in the keyring."""
    emit(ask(ModelOffCall()), as_json, _setup)


@model.command()
@json_option
def check(as_json: bool) -> None:
    """Ask the model a test question that holds nothing of yours."""
    emit(ask(CheckModelCall()), as_json, _checked)


@model.command()
@click.option("--forget", is_flag=True, help="Remove the stored key instead.")
@_url_option
@_preset_option
@json_option
def key(forget: bool, as_json: bool, **server: Any) -> None:
    """Store the model's key in the system keyring.

    It is asked for, or read from standard input. It is sent only to its server: the one named, or set up now.
    """
    view = (
        ask(ForgetModelKeyCall(**server)) if forget else ask(SetModelKeyCall(key=ask_secret("Key"), **server))
    )
    emit(
        view,
        as_json,
        lambda view: [plain(f"{'Removed' if forget else 'Stored'} the key for {view.server}.")],
    )


def _request(view: UnsentRequest) -> Iterator[str]:
    if view.body is None:
        yield plain(f"Nothing would be sent. {view.note}")
        return
    yield bold(f"POST {view.url}")
    for message in view.body["messages"]:
        yield ""
        yield styled(message["role"], underline=True)
        text = message["content"]
        yield plain(
            json.dumps(json.loads(text), indent=2, ensure_ascii=False) if message["role"] == "user" else text
        )
    yield ""
    yield dim(
        f"{counted(view.items, 'notification')} would be sent, and {view.withheld:,} withheld. "
        "--json prints the whole request."
    )


@model.command()
@json_option
def preview(as_json: bool) -> None:
    """Show what a digest would send now, without sending it."""
    emit(ask(ModelRequestCall()), as_json, _request)


@model.command()
@json_option
def cancel(as_json: bool) -> None:
    """Stop waiting for the model. The built-in judge finishes the review."""
    emit(
        ask(CancelReviewCall()),
        as_json,
        lambda view: [
            "The built-in judge finished the review." if view.cancelled else "No review is waiting."
        ],
    )


@shape
class _Presets:
    presets: list[PresetView]


@model.command()
@json_option
def presets(as_json: bool) -> None:
    """List the addresses of well-known servers."""

    def rows(view: _Presets) -> Iterator[str]:
        cells = [(each.id, each.url, "local" if each.local else "remote") for each in view.presets]
        return table(cells, header=("Preset", "Address", "Runs"))

    emit(_Presets(presets=ask(ModelCall()).presets), as_json, rows)
