"""Finding a token: in the keyring, or else from `gh`."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from omadigest.adapters.child import run_child
from omadigest.adapters.keyring import KeyringError, get_secret
from omadigest.adapters.sources.secrets import github_token
from omadigest.api.errors import OmaDigestError
from omadigest.core import limits

REMEDY = "Save a classic token in Settings → Sources, or with `omadigest sources github login`."


async def find_token(site: str) -> str:
    trouble = ""
    try:
        token = await get_secret(github_token(site))
    except KeyringError as error:
        token, trouble = None, f" {error}"
    token = (token or await _from_gh(site)).strip()
    if not re.fullmatch(r"[!-~]+", token):
        raise OmaDigestError(f"There is no token. {REMEDY}{trouble}")
    return token


async def _from_gh(site: str) -> str:
    with suppress(OSError):  # It is not installed, or it hangs.
        command = ["gh", "auth", "token", "--hostname", urlsplit(site).netloc]
        status, output = await run_child(command, within=limits.HTTP_WAIT)
        if status == 0:
            return output.decode(errors="replace")
    return ""
