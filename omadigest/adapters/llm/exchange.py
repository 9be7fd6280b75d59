"""One chat completion through the `openai` package. The daemon runs this module as a child: see endpoint.py.

What a server says in an error can echo the request, so only its kind leaves this module.
"""

import os
import re
from collections.abc import Iterator
from typing import Any

import httpx2
import openai

from omadigest.adapters.llm.connection import client, connection_trouble, parsed, serve
from omadigest.core import limits

_CONTEXT_FULL = re.compile(r"context[ _](?:size|length|window)|too many tokens|prompt is too long")
_FILTERED = re.compile(r"content_filter|content_policy_violation")
_BAD_REQUEST = (400, 422)


class _OversizedError(openai.OpenAIError):
    """The package lets errors of its own kind through unchanged."""


class _Bounded(httpx2.SyncByteStream):
    def __init__(self, stream: httpx2.SyncByteStream) -> None:
        self._stream = stream

    def __iter__(self) -> Iterator[bytes]:
        size = 0
        for chunk in self._stream:
            size += len(chunk)
            if size > limits.MODEL_REPLY_BYTES:
                raise _OversizedError
            yield chunk

    def close(self) -> None:
        self._stream.close()


def _bound(response: httpx2.Response) -> None:
    """The package reads every body whole, an error's too. A compressed one could be of any size."""
    response.headers.pop("content-encoding", None)
    assert isinstance(response.stream, httpx2.SyncByteStream)
    response.stream = _Bounded(response.stream)


def exchange(*, url: str, key: str, use_proxy: bool, seconds: float, body: dict[str, Any]) -> dict[str, Any]:
    """Returns `text`, or `trouble` and perhaps a `status`."""
    http = client(url, use_proxy=use_proxy, event_hooks={"response": [_bound]})
    # The package refuses an empty key, so a server that needs none is sent no such header at all.
    headers: dict[str, Any] = {"Accept-Encoding": "identity"} | (
        {} if key else {"Authorization": openai.omit}
    )
    with openai.OpenAI(
        base_url=url, api_key=key or "none", http_client=http, max_retries=0, timeout=seconds
    ) as api:
        while True:
            try:
                reply = api.chat.completions.with_raw_response.create(**body, extra_headers=headers)
                return _answer(reply.content)
            except openai.APIStatusError as error:
                complaint = error.response.text.lower()
                is_refused = error.status_code in _BAD_REQUEST
                if error.status_code == 413 or (is_refused and _CONTEXT_FULL.search(complaint)):
                    return {"trouble": "too-long"}
                if is_refused and _FILTERED.search(complaint):
                    return {"trouble": "declined"}
                if not (is_refused and (simpler := _without(complaint, body))):
                    return {"trouble": "status", "status": error.status_code}
                body = simpler
            except openai.APIConnectionError as error:
                return {"trouble": connection_trouble(error)}
            except _OversizedError:
                return {"trouble": "oversized"}


def _without(complaint: str, body: dict[str, Any]) -> dict[str, Any] | None:
    """The request without the option that the server complains of. Each step can be taken only once."""
    simpler = dict(body)
    if "max_tokens" in complaint and "max_tokens" in body:
        simpler["max_completion_tokens"] = simpler.pop("max_tokens")
    elif "temperature" in complaint and "temperature" in body:
        del simpler["temperature"]
    elif ("response_format" in complaint or "schema" in complaint) and "response_format" in body:
        if simpler.pop("response_format")["type"] == "json_schema":
            simpler["response_format"] = {"type": "json_object"}
    elif ("reasoning" in complaint or "think" in complaint) and "reasoning_effort" in body:
        # Some models cannot stop thinking, and would otherwise think at length.
        if simpler.pop("reasoning_effort") == "none":
            simpler["reasoning_effort"] = "low"
    elif re.search(r"\bstore\b", complaint) and "store" in body:
        # Last, so that a complaint that echoes the whole request costs the other options first.
        del simpler["store"]
    else:
        return None
    return simpler


def _answer(content: bytes) -> dict[str, Any]:
    match parsed(content):
        case {"choices": [{"finish_reason": "content_filter"}, *_]}:
            return {"trouble": "declined"}
        case {"choices": [{"message": {"refusal": str(refusal)}}, *_]} if refusal:
            return {"trouble": "declined"}
        case {"choices": [{"finish_reason": "length"}, *_]}:
            return {"trouble": "cut-off"}
        case {"choices": [{"message": {"content": str(text)}}, *_]}:
            return {"text": text}
    return {"trouble": "empty"}


def main() -> None:
    # These would send the user's OpenAI account to whichever server is set up.
    for variable in [name for name in os.environ if name.startswith("OPENAI_")]:
        del os.environ[variable]
    serve(exchange)


if __name__ == "__main__":
    main()
