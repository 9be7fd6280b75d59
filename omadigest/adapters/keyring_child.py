"""One keyring request, as a program: JSON in, JSON out. Secrets travel by pipe, never as arguments."""

import json
import sys
from contextlib import suppress

import keyring
import keyring.core
import keyring.errors

SERVICE = "omadigest"


def answer(action: str, name: str, secret: str = "") -> dict[str, str | None]:
    # Backends that are not recommended keep secrets in plain files.
    keyring.core.init_backend(limit=keyring.core.recommended)
    try:
        if action == "get":
            return {"secret": keyring.get_password(SERVICE, name)}
        if action == "set":
            keyring.set_password(SERVICE, name, secret)
        else:
            with suppress(keyring.errors.PasswordDeleteError):
                keyring.delete_password(SERVICE, name)
    except keyring.errors.NoKeyringError:
        return {"trouble": "missing"}
    except keyring.errors.KeyringLocked:
        return {"trouble": "locked"}
    return {"secret": None}


if __name__ == "__main__":
    json.dump(answer(*json.load(sys.stdin)), sys.stdout)
