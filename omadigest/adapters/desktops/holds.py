"""The note on disk that we hold popups back, and the watchdog that acts on it if we die.

The note is what tells our do-not-disturb from the user's. It survives a power cut.
"""

import fcntl
import os
import subprocess
from contextlib import suppress
from pathlib import Path

from omadigest.adapters.bus.connection import TIMEOUT, CallError, Connection
from omadigest.adapters.child import python_module
from omadigest.adapters.desktops.detection import KINDS
from omadigest.api.errors import OmaDigestError

# It waits on a pipe that closes when we die. A line on that pipe sends it home.
# It ignores the signals that a service manager sends to whatever a dead service has left behind.
_WATCHDOG = "trap '' HUP INT TERM; read -r _ || exec \"$@\""


def quiet_folder(state_folder: Path) -> Path:
    return state_folder / "quiet"


class Holds:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock: int | None = None
        self._watchdog: subprocess.Popen[bytes] | None = None

    def take_charge(self) -> bool:
        """One process acts on the notes at a time, or a late watchdog could undo the next daemon's hold."""
        if self._lock is None:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock = os.open(self._folder, os.O_RDONLY)
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def noted(self) -> list[str]:
        return [key for key in KINDS if self._note(key).exists()]

    def note(self, key: str) -> None:
        """Comes before the hold itself."""
        try:
            self._note(key).touch(mode=0o600)
            if self._lock is not None:
                os.fsync(self._lock)
            if self._watchdog is None or self._watchdog.poll() is not None:
                self._watchdog = self._start_watchdog()
        except OSError as error:
            raise OmaDigestError(f"Cannot write in {self._folder}: {error.strerror}.") from None

    def clear(self, key: str) -> None:
        self._note(key).unlink(missing_ok=True)
        if self._watchdog and not self.noted():
            self._watchdog.communicate(b"\n")
            self._watchdog = None

    async def restore(self, connection: Connection) -> None:
        """End every noted hold. One that may still be in force keeps its note for the next try."""
        for key in self.noted():
            try:
                await KINDS[key](connection).release()
            except OmaDigestError as error:
                if KINDS[key].saved or (isinstance(error, CallError) and error.name == TIMEOUT):
                    continue
            self.clear(key)

    def close(self) -> None:
        """If a note is left, the watchdog now has its turn."""
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None
        if self._watchdog and self._watchdog.stdin:
            with suppress(OSError):
                self._watchdog.stdin.close()

    def _note(self, key: str) -> Path:
        return self._folder / f"holding-{key}"

    def _start_watchdog(self) -> subprocess.Popen[bytes]:
        restore = [*python_module("omadigest.adapters.desktops.restore"), str(self._folder)]
        return subprocess.Popen(
            ["/bin/sh", "-c", _WATCHDOG, "omadigest-watchdog", *restore],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
