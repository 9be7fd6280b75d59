"""Asks a server which models it has, and where one runs. A child that sends no text of the user's."""

import os
import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Any

import httpx2

from omadigest.adapters.llm.connection import client, connection_trouble, parsed, serve
from omadigest.core import limits

# Ollama describes a model with its licence and every tensor, and a reseller lists hundreds of models.
_MOST_BYTES = 16 * limits.MODEL_REPLY_BYTES
_NO_SUCH_PATH = (400, 404, 405, 415, 422, 501)
_DAY = re.compile(r"\d{4}-\d\d-\d\d")


class _UnansweredError(Exception):
    def __init__(self, trouble: str, **more: int) -> None:
        self.result = {"trouble": trouble, **more}


def survey(*, url: str, key: str, use_proxy: bool, seconds: float, name: str = "") -> dict[str, Any]:
    """Returns the `forwarder` of the named model or, without a name, the `models`; or else `trouble`."""
    headers = {"Accept-Encoding": "identity"} | ({"Authorization": f"Bearer {key}"} if key else {})
    with client(url, use_proxy=use_proxy, headers=headers, timeout=seconds) as http:
        try:
            return {"forwarder": _forwarder(http, url, name)} if name else {"models": _models(http, url)}
        except _UnansweredError as error:
            return error.result
        except httpx2.TransportError as error:
            return {"trouble": connection_trouble(error)}


def _fetch(http: httpx2.Client, address: str, question: object = None) -> object:
    """None if the server has no such thing. Any other failure must not pass for that."""
    with http.stream("POST" if question else "GET", address, json=question) as response:
        if response.status_code in _NO_SUCH_PATH:
            return None
        if not response.is_success:
            raise _UnansweredError("status", status=response.status_code)
        content = bytearray()
        for chunk in response.iter_raw():
            content += chunk
            if len(content) > _MOST_BYTES:
                raise _UnansweredError("unreadable")
    document = parsed(bytes(content))
    if document is None and "html" not in response.headers.get("content-type", ""):
        raise _UnansweredError("unreadable")
    return document


def _rows(document: object, key: str) -> list[dict[str, Any]]:
    rows = document.get(key) if isinstance(document, dict) else None
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []


def _ollama_api(url: str) -> str:
    return f"{url.removesuffix('/v1')}/api"


def _has_remote_host(model: object) -> bool:
    return isinstance(model, dict) and bool(model.get("remote_host") or model.get("remote_model"))


def _forwarder(http: httpx2.Client, url: str, name: str) -> str:
    """What would pass a request on to another machine. Empty if nothing is known to."""
    shown = _fetch(http, f"{_ollama_api(url)}/show", {"model": name})
    if _has_remote_host(shown):
        return "ollama"
    # Both are LM Studio's own habits. Its API does not say which device serves a model.
    is_lm_studio = isinstance(shown, dict) and "Unexpected endpoint" in str(shown.get("error"))
    if is_lm_studio or any(
        row.get("owned_by") == "organization_owner" for row in _rows(_fetch(http, f"{url}/models"), "data")
    ):
        return _lm_link(httpx2.URL(url).port or 80)
    return ""


def _lm_link(port: int) -> str:
    """Any linked device counts: LM Studio may choose it for a model that is here too."""
    folders = os.pathsep.join((*os.get_exec_path(), str(Path.home() / ".lmstudio" / "bin")))
    if program := shutil.which("lms", path=folders):
        command = [program, "link", "status", "--json", "--port", str(port)]
        with suppress(OSError):
            match parsed(subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).stdout):
                case {"peers": list(peers)}:
                    return "lm-link" if peers else ""
    return "lm-studio"


def _models(http: httpx2.Client, url: str) -> list[dict[str, Any]]:
    listed = _fetch(http, f"{url}/models")
    if not (isinstance(listed, dict) and "data" in listed):
        raise _UnansweredError("no-list")
    tags = []
    if not http.trust_env:
        with suppress(_UnansweredError):
            tags = _rows(_fetch(http, f"{_ollama_api(url)}/tags"), "models")
    forwarded = [tag.get("name") for tag in tags if _has_remote_host(tag)]
    models = {}
    for row in _rows(listed, "data"):
        name, ends = row.get("id"), _DAY.match(str(row.get("shutdown_date")))
        if isinstance(name, str) and name.isprintable() and 0 < len(name) <= limits.NAME_LENGTH:
            models[name] = {"name": name, "shutdown_date": ends and ends[0], "forwarded": name in forwarded}
    return [models[name] for name in sorted(models)]


if __name__ == "__main__":
    serve(survey)
