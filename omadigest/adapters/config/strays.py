"""Files in the config folder that look like settings, but have a name that is not read."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path

_BACKUP = re.compile(r"^[.#]|~$|\b(?:bak|backup|old|orig|save|swp|tmp|example|sample|disabled)\b")
_CONFIG_SUFFIX = re.compile(r"\.(?:to?ml|ya?ml|json|ini|conf|cfg)\b")
_ALSO_SETTINGS = ("config", "configuration", "omadigest", "preferences", "options")
_NEARLY = 0.75


def strays(folder: Path, files: Sequence[str], subfolder: str) -> Iterator[str]:
    """A sentence for each. The first of `files` is the one for general settings."""
    meant_by_stem = {name.partition(".")[0]: name for name in (*files, subfolder)}
    meant_by_stem |= dict.fromkeys(_ALSO_SETTINGS, files[0])
    for path in _not_backups(folder):
        if path.name in files or path.name == subfolder:
            continue
        stem = re.split(r"[. ]", path.name.lower())[0]
        if close := get_close_matches(stem, meant_by_stem, n=1, cutoff=_NEARLY):
            yield f"{path} is not read; did you mean {meant_by_stem[close[0]]}?"
        elif _CONFIG_SUFFIX.search(path.name.lower()):
            yield f"{path} is not read; only {', '.join(files)} and {subfolder}/*.toml are."
    for path in _not_backups(folder / subfolder):
        if path.suffix != ".toml" and _CONFIG_SUFFIX.search(path.name.lower()):
            yield f"{path} is not read; did you mean {path.name.partition('.')[0]}.toml?"


def _not_backups(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not _BACKUP.search(path.name.lower()))
    except OSError:
        # If the folder is there but cannot be read, each real file says so.
        return []
