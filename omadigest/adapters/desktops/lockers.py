"""Screen lockers that announce nothing, so they are looked for or asked about."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from omadigest.adapters.desktops.commands import ask_switch
from omadigest.api.errors import OmaDigestError

# Each of these runs only while the screen is locked.
_LOCKERS = frozenset({"hyprlock", "swaylock", "i3lock", "gtklock", "waylock", "xsecurelock"})


def running_locker() -> int | None:
    """The process id of this user's locker."""
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # It ended meanwhile.
            if _is_locker(folder):
                return int(folder.name)
    return None


def _is_locker(folder: Path) -> bool:
    name, _, rest = (folder / "stat").read_text(errors="replace").partition("(")[2].rpartition(") ")
    # Nix renames the programs that it wraps.
    name = name.removeprefix(".").partition("-wr")[0]
    return name in _LOCKERS and not rest.startswith("Z") and _is_ours(folder)


def _is_ours(folder: Path) -> bool:
    """This user's, unless it says that it belongs to another login, as in a container."""
    if f"\nUid:\t{os.getuid()}\t" not in (folder / "status").read_text(errors="replace"):
        return False
    try:
        variables = os.fsdecode((folder / "environ").read_bytes()).split("\0")
    except PermissionError:
        return True
    theirs = dict(variable.partition("=")[::2] for variable in variables).get("XDG_RUNTIME_DIR")
    ours = os.environ.get("XDG_RUNTIME_DIR")
    return not (theirs and ours) or Path(theirs) == Path(ours)


async def shell_says_locked() -> bool | None:
    """Omarchy 4 and other shells lock without a process of their own. None if nobody gave an answer."""
    questions: list[tuple[str, ...]] = []
    if "HYPRLAND_INSTANCE_SIGNATURE" in os.environ:
        questions.append(("hyprctl", "locked"))
    if shutil.which("omarchy-shell"):
        questions.append(("omarchy-shell", "lock", "isLocked"))
    for question in questions:
        with suppress(OmaDigestError):
            return await ask_switch(*question)
    return None
