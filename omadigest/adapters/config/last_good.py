"""The last text of each file that could be understood, kept across restarts."""

from contextlib import suppress
from pathlib import Path

from omadigest.adapters.config.disk import UnreadableError, read_text, replace_file


class LastGood:
    """A copy that cannot be stored is still held in memory: a full disk must not break the settings."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._texts: dict[str, str | None] = {}

    def get(self, name: str) -> str | None:
        if name not in self._texts and self._folder:
            with suppress(UnreadableError):
                self._texts[name] = read_text(self._folder / name)
        return self._texts.get(name)

    def keep(self, name: str, text: str | None) -> None:
        """None says that the file is gone."""
        if self.get(name) == text:
            return
        self._texts[name] = text
        if self._folder is None:
            return
        copy = self._folder / name
        try:
            if text is None:
                copy.unlink()
            else:
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                replace_file(copy, text, 0o600)
        except OSError:
            # An outdated copy could be looser than what the user has now.
            with suppress(OSError):
                copy.unlink()

    def names_in(self, subfolder: str) -> set[str]:
        stored = (self._folder / subfolder).glob("*.toml") if self._folder else ()
        held = {name for name, text in self._texts.items() if text and name.startswith(f"{subfolder}/")}
        return held | {f"{subfolder}/{path.name}" for path in stored}
