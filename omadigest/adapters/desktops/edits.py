"""Additions to a server's config: shown first, marked in the file, and recorded for undoing."""

import hashlib
import json
import re
from contextlib import suppress
from pathlib import Path

from omadigest.adapters.config import disk
from omadigest.api.errors import OmaDigestError
from omadigest.core.records.base import record

_BEGIN = "# >>> Added by OmaDigest. `omadigest uninstall` removes it."
_END = "# <<< OmaDigest"
_BLOCK = re.compile(rf"\n?{re.escape(_BEGIN)}\n.*?{re.escape(_END)}(?:\n|\Z)", re.DOTALL)


@record
class Edit:
    path: Path
    lines: str = ""
    """Appended to the file, which is created if need be."""
    copy_of: Path | None = None
    """What the new file starts as."""


@record
class Change:
    edits: tuple[Edit, ...]
    then: str
    """How it is put in force."""

    def describe(self) -> str:
        return "\n\n".join([*map(_describe, self.edits), self.then])


def read(path: Path) -> str | None:
    try:
        return disk.read_text(path)
    except disk.UnreadableError as error:
        raise OmaDigestError(f"Cannot read {path}: {error}.") from None


class Edits:
    def __init__(self, folder: Path) -> None:
        self._journal = folder / "edits.json"

    def apply(self, change: Change) -> None:
        journal = self._load()
        for edit in change.edits:
            old = read(edit.path)
            start = _BLOCK.sub("", old or (edit.copy_of and read(edit.copy_of)) or "")
            # Noted first, so that nothing can be changed and then forgotten.
            journal.setdefault(str(edit.path), _fingerprint(start) if old is None else "")
            disk.write_text(self._journal, json.dumps(journal))
            block = f"\n{_BEGIN}\n{edit.lines}\n{_END}\n" if edit.lines else ""
            disk.write_text(edit.path, start + block)

    def was_allowed(self, path: Path) -> bool:
        return str(path) in self._load()

    def undo(self, only: Change | None = None) -> list[Path]:
        """Returns the files that changed. One that we made stays if the user has since written in it."""
        journal, changed = self._load(), []
        for name in reversed([str(edit.path) for edit in only.edits] if only else list(journal)):
            path, created_as = Path(name), journal.pop(name, "")
            if (text := read(path)) is None:
                continue
            rest = _without_block(text)
            if _fingerprint(rest) == created_as:
                path.unlink()
                with suppress(OSError):
                    path.parent.rmdir()
            elif rest != text:
                disk.write_text(path, rest)
            else:
                continue
            changed.append(path)
        if self._journal.exists():
            disk.write_text(self._journal, json.dumps(journal))
        return changed

    def _load(self) -> dict[str, str]:
        """By path, the fingerprint of what we created, or "" if the file was the user's."""
        try:
            return dict(json.loads(read(self._journal) or "{}"))
        except (ValueError, TypeError):
            raise OmaDigestError(f"{self._journal} is damaged. Delete it and try again.") from None


def _without_block(text: str) -> str:
    before, *after = _BLOCK.split(text)
    rest = "".join(after)
    # The block began with a line break, which lines that follow it may now need.
    return f"{before}\n{rest}" if before and rest and not before.endswith("\n") else before + rest


def _describe(edit: Edit) -> str:
    if edit.copy_of:
        return f"Copy {edit.copy_of} to {edit.path}, so that its settings stay in force."
    if not edit.lines:
        return f"Create an empty {edit.path}."
    return f"{'Add to the end of' if edit.path.exists() else 'Create'} {edit.path}:\n\n{edit.lines}"


def _fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
