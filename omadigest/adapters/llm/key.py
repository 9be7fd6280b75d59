"""The model's key: in the keyring under its server's address, or in a variable that the user names."""

import asyncio
import os
from dataclasses import field

from omadigest.adapters import keyring
from omadigest.api.errors import BadInputError, OmaDigestError
from omadigest.core.records.base import record
from omadigest.core.records.vocabulary import Audience
from omadigest.core.settings.model import ModelSettings

# A server that needs no key must still get its turn while an unlock prompt goes unanswered.
_SHARE_OF_DEADLINE = 0.25


@record
class Key:
    secret: str = field(default="", repr=False)
    trouble: str = ""
    """Why the keyring could not say whether it has one."""


def _entry(settings: ModelSettings) -> str:
    return f"model {settings.server}"


def _fits_a_header(secret: str) -> bool:
    return bool(secret) and secret.isascii() and secret.isprintable() and " " not in secret


async def find_key(settings: ModelSettings) -> Key:
    if settings.key_env:
        secret = os.environ.get(settings.key_env, "").strip()
        if not _fits_a_header(secret):
            raise OmaDigestError(
                f"The variable {settings.key_env} holds no key. Set it where OmaDigest starts, and restart."
            )
        return Key(secret=secret)
    if settings.audience is Audience.LOCAL and not settings.local_key:
        # Few local servers want a key, and a locked keyring would prompt at every review.
        return Key()
    try:
        async with asyncio.timeout(settings.seconds * _SHARE_OF_DEADLINE):
            return Key(secret=await keyring.get_secret(_entry(settings)) or "")
    except keyring.KeyringError as error:
        return Key(trouble=str(error))
    except TimeoutError:
        return Key(trouble="The system keyring does not answer. Unlock it and try again.")


async def store_key(settings: ModelSettings, secret: str) -> None:
    if not _fits_a_header(secret.strip()):
        raise BadInputError("That is not a key. A key is one word of ASCII letters, digits and signs.")
    await keyring.set_secret(_entry(settings), secret.strip())


async def forget_key(settings: ModelSettings) -> None:
    await keyring.delete_secret(_entry(settings))
