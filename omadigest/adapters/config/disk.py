"""Reading and writing a text file that a person also edits."""

import os
import stat
import tempfile
from pathlib import Path

from omadigest.api.errors import OmaDigestError, StorageError
from omadigest.core import limits

_BOM = "\ufeff"


class UnreadableError(OmaDigestError):
    """The file is there but gives no text. The message is the cause alone."""


def read_text(path: Path) -> str | None:
    """The text with plain line endings and no byte-order mark, or None if there is no such file."""
    text = _read(path)
    return None if text is None else text.removeprefix(_BOM).replace("\r\n", "\n")


def write_text(path: Path, text: str) -> None:
    """Replaces the file, or what it links to, in one step. Its mode, mark and line endings stay."""
    target = Path(os.path.realpath(path))
    try:
        old = _read(path)
        mode = 0o600 if old is None else stat.S_IMODE(target.stat().st_mode)
        # A rename would succeed on a read-only file, against its owner's wish.
        if old is not None and not (mode & stat.S_IWUSR and os.access(target, os.W_OK)):
            raise StorageError(f"{target} is read-only. Make it writable, or edit it where it comes from.")
        if old and "\r\n" in old:
            text = text.replace("\n", "\r\n")
        if old and old.startswith(_BOM):
            text = _BOM + text
        replace_file(target, text, mode)
    except UnreadableError as error:
        raise StorageError(f"Cannot write {path}: {error}.") from None
    except OSError as error:
        raise StorageError(f"Cannot write {target}: {error.strerror}.") from None


def replace_file(path: Path, text: str, mode: int) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(text.encode())
            file.flush()
            os.fchmod(descriptor, mode)
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def dangling_link(path: Path) -> Path | None:
    """The link on the way to this path that leads nowhere, as when dotfiles are not mounted."""
    return next((step for step in (path, *path.parents) if step.is_symlink() and not step.exists()), None)


def _read(path: Path) -> str | None:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise UnreadableError("it is not a regular file")
        with path.open("rb") as file:
            content = file.read(limits.CONFIG_BYTES + 1)
    except FileNotFoundError:
        if link := dangling_link(path):
            raise UnreadableError(f"{link.name} links to {link.readlink()}, which does not exist") from None
        return None
    except OSError as error:
        raise UnreadableError(f"it cannot be read ({error.strerror})") from None
    return _decoded(content)


def _decoded(content: bytes) -> str:
    if len(content) > limits.CONFIG_BYTES:
        raise UnreadableError(f"it is larger than the limit of {limits.CONFIG_BYTES // limits.KIB} KiB")
    try:
        return content.decode()
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise UnreadableError(f"line {line} is not UTF-8; save the file as UTF-8") from None
