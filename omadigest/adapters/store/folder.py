"""The state folder: private, and used by one daemon at a time."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from omadigest.api.errors import OmaDigestError


def open_private(path: Path) -> int:
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    os.fchmod(descriptor, 0o600)
    return descriptor


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The kernel releases the lock if the process dies."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if folder.stat().st_mode & 0o077:
            folder.chmod(folder.stat().st_mode & 0o700)
        descriptor = open_private(folder / "lock")
    except OSError as error:
        raise OmaDigestError(
            f"Cannot use the state folder {folder}: {error.strerror}. "
            "Make it a folder that you can write to, or point XDG_STATE_HOME elsewhere."
        ) from None
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise OmaDigestError(f"OmaDigest is already running: another daemon uses {folder}.") from None
        yield
    finally:
        os.close(descriptor)
