"""One keyring request, as a program: JSON in, JSON out. Secrets travel by pipe, never as arguments."""

import json
import sys
from contextlib import suppress

import keyring.core
import keyring.errors
from keyring.backend import KeyringBackend, by_priority, get_all_keyring

SERVICE = "omadigest"
_SYSTEM_BACKENDS = {f"keyring.backends.{name}" for name in ("SecretService", "kwallet", "libsecret")}


def system_keyring() -> KeyringBackend | None:
    """The package's own settings may choose among these, but not a plain file or a backend that forgets."""
    running = [each for each in get_all_keyring() if type(each).__module__ in _SYSTEM_BACKENDS]
    chosen = None
    # A backend that is named but not installed, or not running, raises what it likes.
    with suppress(Exception):
        chosen = keyring.core.load_env() or keyring.core.load_config()
    return max(running, key=lambda each: (type(each) is type(chosen), by_priority(each)), default=None)


def answer(store: KeyringBackend | None, action: str, name: str, secret: str = "") -> dict[str, str | None]:
    if store is None:
        return {"trouble": "missing"}
    try:
        if action == "set":
            store.set_password(SERVICE, name, secret)
        elif action == "delete":
            # Raised for a secret that is not there, but by KWallet also for a cancelled prompt.
            with suppress(keyring.errors.PasswordDeleteError):
                store.delete_password(SERVICE, name)
        kept = store.get_password(SERVICE, name)
    except keyring.errors.KeyringLocked:
        return {"trouble": "locked"}
    if action == "get":
        return {"secret": kept}
    return {"secret": None} if (kept or "") == secret else {"trouble": "unchanged"}


if __name__ == "__main__":
    json.dump(answer(system_keyring(), *json.load(sys.stdin)), sys.stdout)
