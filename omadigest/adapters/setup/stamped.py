"""A file whose last line says that we wrote it, with a checksum. Any other file is the user's, and stays."""

import re
import zlib
from enum import StrEnum
from pathlib import Path

from omadigest.adapters.config import disk
from omadigest.api.errors import OmaDigestError
from omadigest.core.records.base import record

_STAMP = "Written by `omadigest install`, which leaves it alone once you change it. Checksum "
_STAMPED = re.compile(rf"(.*\n)[^\n]*{re.escape(_STAMP)}(\w+)[^\n]*\n", re.DOTALL)
_COMMENTS = {".svg": "<!-- {} -->", ".1": '.\\" {}'}


class FileCondition(StrEnum):
    MISSING = "missing"
    CURRENT = "current"
    OUTDATED = "outdated"
    """Ours, but from another version or another copy of OmaDigest."""
    FOREIGN = "foreign"


@record
class StampedFile:
    path: Path
    text: str
    mode: int = 0o644

    def condition(self) -> FileCondition:
        if self.path.is_symlink():
            return FileCondition.FOREIGN
        try:
            found = disk.read_text(self.path)
        except disk.UnreadableError:
            return FileCondition.FOREIGN if self.path.exists() else FileCondition.MISSING
        if found is None:
            return FileCondition.MISSING
        parts = _STAMPED.fullmatch(found)
        if not parts or parts[2] != _checksum(parts[1]):
            return FileCondition.FOREIGN
        return FileCondition.CURRENT if parts[1] == self.text else FileCondition.OUTDATED

    def write(self) -> None:
        stamp = _COMMENTS.get(self.path.suffix, "# {}").format(_STAMP + _checksum(self.text))
        try:
            disk.replace_file(self.path, f"{self.text}{stamp}\n", self.mode)
        except OSError as error:
            raise OmaDigestError(
                f"Cannot write {self.path}: {error.strerror}. Mend that, and run `omadigest install` again."
            ) from None


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"
