"""Named secrets in the system keyring.

Each call runs the `keyring` package in a short-lived child. It can block for ever on an unlock prompt,
remembers a missing keyring for the life of its process, and would stay in the daemon's memory.
"""

import json

from omadigest.adapters.child import python_module, run_child
from omadigest.api.errors import LimitError, OutOfReachError
from omadigest.core import limits

_TROUBLES = {
    "locked": "The system keyring is locked. Unlock it and try again.",
    "missing": "No system keyring is running. Start one, such as GNOME Keyring, KWallet or KeePassXC.",
    "unchanged": "The system keyring did not make the change. Unlock it and try again.",
    "failed": "The system keyring refused the request. Check that it has a default collection.",
}


class KeyringError(OutOfReachError):
    """The keyring is missing, locked or broken."""


async def get_secret(name: str) -> str | None:
    """None if the keyring has no secret of that name."""
    return await _ask("get", name)


async def set_secret(name: str, secret: str) -> None:
    if len(secret) > limits.SECRET_LENGTH:
        raise LimitError(f"A secret may have at most {limits.SECRET_LENGTH:,} characters.")
    await _ask("set", name, secret)


async def delete_secret(name: str) -> None:
    """A secret that is not there is no error."""
    await _ask("delete", name)


async def _ask(*request: str) -> str | None:
    command = python_module("omadigest.adapters.keyring_child")
    try:
        status, output = await run_child(command, json.dumps(request).encode(), within=limits.KEYRING_WAIT)
    except TimeoutError:
        raise KeyringError("The system keyring does not answer. Unlock it and try again.") from None
    answer = json.loads(output) if status == 0 else {"trouble": "failed"}
    if "trouble" in answer:
        raise KeyringError(_TROUBLES[answer["trouble"]])
    secret: str | None = answer["secret"]
    return secret
