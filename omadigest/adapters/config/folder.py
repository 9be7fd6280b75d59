"""One file of the config folder at a time: read it or fall back, and change it only if it is sound."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any, Generic, TypeVar

from omadigest.adapters.config import toml
from omadigest.adapters.config.disk import UnreadableError, dangling_link, read_text, write_text
from omadigest.adapters.config.last_good import LastGood
from omadigest.api.errors import LimitError, OmaDigestError, StorageError
from omadigest.core import limits
from omadigest.core.records.base import record

_T = TypeVar("_T")
Build = Callable[[Mapping[str, Any]], _T]


@record
class FileReading(Generic[_T]):
    value: _T | None = None
    """None if there is no file, or if it is broken and was never good."""
    fault: str = ""
    broken_text: str | None = None
    """None also if the file gave no text at all."""


class Folder:
    def __init__(self, path: Path | None, last_good: Path | None, never_empty: Collection[str] = ()) -> None:
        """A file in `never_empty` that has lost all its text counts as broken, as after a failed write."""
        self._never_empty = never_empty
        self._path = path
        self._last_good = LastGood(last_good)

    def read(self, name: str, build: Build[_T]) -> FileReading[_T]:
        if self._path is None:
            return FileReading()
        text = None
        try:
            text = self._text(name)
            value = None if text is None else toml.parse(text, build)
        except toml.BrokenTextError as error:
            fault = error.describe(str(self._path / name))
            return FileReading(value=self._fallback(name, build), fault=fault, broken_text=text)
        self._last_good.keep(name, text)
        return FileReading(value=value)

    def names_in(self, subfolder: str) -> list[str]:
        """The TOML files there, and those that were: reading one settles whether it is gone or broken."""
        if self._path is None:
            return []
        here = {f"{subfolder}/{path.name}" for path in (self._path / subfolder).glob("[!.]*.toml")}
        return sorted(here | self._last_good.names_in(subfolder))

    def edit(self, name: str, build: Build[Any], rewrite: Callable[[str], str], start: str = "") -> None:
        """`start` is the text of a file that is not there yet."""
        path = self._place(name)
        try:
            text = self._text(name)
            if text is not None:
                toml.parse(text, build)
        except toml.BrokenTextError as error:
            raise OmaDigestError(
                f"{error.describe(str(path))} Mend that first; nothing was changed."
            ) from None
        text = rewrite(start if text is None else text)
        if len(text.encode()) > limits.CONFIG_BYTES:
            raise LimitError(f"{name} would pass its limit of {limits.CONFIG_BYTES // limits.KIB} KiB.")
        toml.parse(text, build)
        write_text(path, text)
        self._last_good.keep(name, text)

    def set_aside(self, name: str) -> None:
        """Takes a file out of use. It may hold the user's own work, so it is renamed, not deleted."""
        path = self._place(name)
        if link := dangling_link(path.parent):
            raise StorageError(f"{link} links to a folder that does not exist.")
        try:
            path.replace(path.with_name(f"{path.name}.bak"))
        except OSError as error:
            raise StorageError(f"Cannot rename {path}: {error.strerror}.") from None
        self._last_good.keep(name, None)

    def _place(self, name: str) -> Path:
        if self._path is None:
            raise StorageError("There is no config folder here, so nothing can be saved.")
        return self._path / name

    def _text(self, name: str) -> str | None:
        try:
            text = read_text(self._place(name))
        except UnreadableError as error:
            raise toml.BrokenTextError(None, str(error)) from None
        if text == "" and name in self._never_empty and self._last_good.get(name):
            raise toml.BrokenTextError(None, "it is empty; to go back to the defaults, delete it")
        return text

    def _fallback(self, name: str, build: Build[_T]) -> _T | None:
        text = self._last_good.get(name)
        try:
            return None if text is None else toml.parse(text, build)
        except toml.BrokenTextError:
            return None
