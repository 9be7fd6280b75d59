"""Puts a question to the model that is set up.

Each request runs in a short-lived child. The `openai` package takes a second to import and 30 MB to keep,
and ending the child is a deadline that no server can stretch.
"""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import cycle
from typing import Any

from omadigest.adapters import paths
from omadigest.adapters.child import python_module, run_child
from omadigest.adapters.llm.key import Key, find_key
from omadigest.api.errors import OutOfReachError
from omadigest.core import limits
from omadigest.core.llm.reasons import too_slow
from omadigest.core.question import Question
from omadigest.core.records.vocabulary import Audience
from omadigest.core.settings.model import ModelSettings

_TEMPERATURE = 0.2
# JSON spells a character in up to twelve bytes that took four.
_ESCAPING = 4

_TROUBLES = {
    "unreachable": "The model's server cannot be reached. Check that it is running, and its address.",
    "tls": "No secure connection to the model's server could be made. Check its address and certificate.",
    "too-long": (
        "The request does not fit the model's context. "
        "Send it less text at a time: lower the setting model.max_bytes."
    ),
    "oversized": f"The model's server sent more than {limits.MODEL_REPLY_BYTES // limits.KIB} KiB.",
    "cut-off": (
        "The model's answer was cut off. Allow a longer one (the setting model.max_reply_tokens), "
        "or ask about fewer subjects at a time (model.max_groups)."
    ),
    "empty": "The model's server sent no answer. Check that the address is an OpenAI-compatible API.",
    "declined": "The model declined to answer, or its server's content filter stopped it.",
    "no-list": "The server has no list of models. Check that the address ends in /v1.",
    "unreadable": "The server's description of its models cannot be read.",
    "crashed": "The request to the model could not be made. Check its address and any proxy settings.",
}
_FORWARDERS = {
    "ollama": "Ollama passes this model's requests to another machine",
    "lm-link": "LM Link may pass this model's requests to another device (`lms link disable` ends that)",
    "lm-studio": "`lms link status` did not confirm that LM Studio is linked to no other device",
}
_KEY_REFUSED = "The model's server refused the key. Store one with `omadigest model key`."
_STATUSES = {
    401: _KEY_REFUSED,
    403: _KEY_REFUSED,
    404: "The server has no such model or path. Check the address, and see `omadigest model list`.",
    429: "The model's server is limiting requests, or the account has no credit left.",
}


class ModelError(OutOfReachError):
    """No answer came. The message quotes neither the request nor the server."""


class NotLocalError(ModelError):
    """A model that was set up as local is not. It was sent nothing."""


def request_body(settings: ModelSettings, question: Question) -> dict[str, Any]:
    """All that is sent. The fixed prompt comes first, since servers cache a repeated prefix."""
    prompt = (paths.DATA / "prompts" / f"{question.task}.md").read_text(encoding="utf-8")
    turns = zip(cycle(("user", "assistant")), question.turns)
    return {
        "model": settings.name,
        "messages": [{"role": role, "content": text} for role, text in (("system", prompt), *turns)],
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": question.task.value, "strict": True, "schema": question.schema},
        },
        "max_tokens": settings.max_reply_tokens,
        "temperature": _TEMPERATURE,
        "store": False,
    } | ({"reasoning_effort": settings.reasoning_effort} if settings.reasoning_effort else {})


async def ask(settings: ModelSettings, question: Question) -> str:
    """The model's answer, unchecked. Cancelling the call ends the request at once."""
    async with _deadline(settings):
        key = await find_key(settings)
        # Before every request, since the same name can come to mean another model at any time.
        await confirm_local(settings, key)
        text: str = (await _request("exchange", settings, key, body=request_body(settings, question)))["text"]
        return text


async def confirm_local(settings: ModelSettings, key: Key) -> None:
    """Raises unless the server of a model that is set up as local gives no sign of passing requests on."""
    if settings.audience is not Audience.LOCAL:
        return
    try:
        async with _deadline(settings):
            forwarder = (await _request("survey", settings, key, name=settings.name))["forwarder"]
    except ModelError as error:
        raise ModelError(f"{error} Nothing is sent until it says where the model runs.") from None
    if forwarder:
        raise NotLocalError(f"{_FORWARDERS[forwarder]}, so the model does not count as local.")


async def list_models(settings: ModelSettings) -> list[dict[str, Any]]:
    async with _deadline(settings):
        key = await find_key(settings)
        models: list[dict[str, Any]] = (await _request("survey", settings, key))["models"]
        return models


@asynccontextmanager
async def _deadline(settings: ModelSettings) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(settings.seconds):
            yield
    except TimeoutError:
        raise ModelError(too_slow(settings)) from None
    except OSError:
        raise ModelError(_TROUBLES["crashed"]) from None


async def _request(child: str, settings: ModelSettings, key: Key, **arguments: Any) -> dict[str, Any]:
    result = await _in_child(
        child,
        url=settings.url,
        key=key.secret,
        use_proxy=not (settings.is_loopback or settings.is_unencrypted),
        seconds=settings.seconds,
        **arguments,
    )
    match result:
        case {"trouble": "slow"}:
            raise ModelError(too_slow(settings))
        case {"status": 401 | 403} if key.trouble:
            raise ModelError(f"The model's server wants a key. {key.trouble}")
        case {"status": int(status)}:
            raise ModelError(_explain(status))
        case {"trouble": str(trouble)}:
            raise ModelError(_TROUBLES[trouble])
    return result


async def _in_child(child: str, **request: Any) -> dict[str, Any]:
    status, output = await run_child(
        python_module(f"omadigest.adapters.llm.{child}"),
        json.dumps(request).encode(),
        within=request["seconds"],
        most=_ESCAPING * limits.MODEL_REPLY_BYTES,
    )
    result: dict[str, Any] = json.loads(output) if status == 0 else {"trouble": "crashed"}
    return result


def _explain(status: int) -> str:
    if 300 <= status < 400:
        return f"The model's server answered with a redirect ({status}), which is never followed."
    return _STATUSES.get(status, f"The model's server answered with error {status}.")
