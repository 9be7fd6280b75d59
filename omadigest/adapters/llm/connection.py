"""What the children that speak to a model's server share."""

import json
import math
import signal
import ssl
import sys
from collections.abc import Callable
from typing import Any

import httpx2


def client(url: str, *, use_proxy: bool, **options: Any) -> httpx2.Client:
    # Loading the certificates takes longer than the rest. Plain HTTP gets a context that trusts none.
    verify = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if url.startswith("http:") else True
    return httpx2.Client(verify=verify, trust_env=use_proxy, follow_redirects=False, **options)


def connection_trouble(error: BaseException) -> str:
    cause: BaseException | None = error
    while cause and not isinstance(cause, ssl.SSLError | httpx2.TimeoutException):
        cause = cause.__cause__ or cause.__context__
    return "tls" if isinstance(cause, ssl.SSLError) else "slow" if cause else "unreachable"


def parsed(content: bytes) -> object:
    try:
        return json.loads(content)
    except (ValueError, RecursionError):
        return None


def serve(work: Callable[..., dict[str, Any]]) -> None:
    request = json.load(sys.stdin)
    # Should the daemon be killed, nothing else would end a slow drip.
    signal.alarm(math.ceil(request["seconds"]) + 1)
    json.dump(work(**request), sys.stdout)
