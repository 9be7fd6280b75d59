"""The notes on disk that we hold popups back, and of what was done about that in the daemon's absence.

A note is what tells our do-not-disturb from the user's. Each is kept twice: the copy in the state folder
survives a power cut, and the one in the runtime folder survives the loss of the state folder.
"""

import fcntl
import os
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

from omadigest.adapters.bus.connection import TIMEOUT, CallError, Connection
from omadigest.adapters.desktops.detection import KINDS
from omadigest.api.errors import OmaDigestError
from omadigest.core.ids import derive


class Meanwhile(StrEnum):
    FREED = "freed"
    """Another process ended the hold."""
    ENDED = "ended"
    """The user chose observe."""


def quiet_folder(state_folder: Path) -> Path:
    return state_folder / "quiet"


class Holds:
    def __init__(self, folder: Path) -> None:
        self._folders = [folder]
        if (runtime := os.environ.get("XDG_RUNTIME_DIR")) and os.access(runtime, os.W_OK):
            self._folders.append(Path(runtime, "omadigest", derive("quiet", os.path.realpath(folder))))
        self._lock: int | None = None

    def take_charge(self) -> bool:
        """One process acts on the notes at a time, or a late watchdog could undo the next daemon's hold."""
        if self._lock is None:
            self._lock = os.open(_made(self._folders[-1]), os.O_RDONLY)
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def noted(self) -> list[str]:
        return [key for key in KINDS if any(path.exists() for path in self._copies(f"holding-{key}"))]

    def note(self, key: str, receipt: int | None = None) -> None:
        """Comes before the hold itself, and again once the server has given a receipt for it."""
        for path in self._copies(f"holding-{key}"):
            try:
                if not path.exists():
                    _create(path)
                if receipt is not None:
                    path.write_text(str(receipt))
            except OSError as error:
                raise OmaDigestError(f"Cannot write in {path.parent}: {error.strerror}.") from None

    def clear(self, key: str) -> None:
        for path in self._copies(f"holding-{key}"):
            path.unlink(missing_ok=True)

    async def restore(self, connection: Connection, *, holder_lives: bool = False) -> None:
        """End every noted hold. One that may still be in force keeps its note for the next try."""
        for key in self.noted():
            server = KINDS[key](connection)
            if holder_lives:  # Otherwise the server may since have given that number to another app.
                server.receipt = self._receipt(key)
            try:
                await server.release()
            except OmaDigestError as error:
                if server.saved or (isinstance(error, CallError) and error.name == TIMEOUT):
                    continue
            self.clear(key)

    def leave_word(self, word: Meanwhile) -> None:
        for path in self._copies(word):
            with suppress(OSError):  # One copy will do, and popups must come back even with none.
                _create(path)

    def words(self) -> set[Meanwhile]:
        return {word for word in Meanwhile if any(path.exists() for path in self._copies(word))}

    def take_words(self) -> set[Meanwhile]:
        words = self.words()
        for word in words:
            for path in self._copies(word):
                path.unlink(missing_ok=True)
        return words

    def close(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def _copies(self, name: str) -> list[Path]:
        return [folder / name for folder in self._folders]

    def _receipt(self, key: str) -> int | None:
        for path in self._copies(f"holding-{key}"):
            with suppress(OSError, ValueError):
                return int(path.read_text())
        return None


def _made(folder: Path) -> Path:
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def _create(path: Path) -> None:
    folder = os.open(_made(path.parent), os.O_RDONLY)
    try:
        path.touch(mode=0o600)
        os.fsync(folder)
    finally:
        os.close(folder)
