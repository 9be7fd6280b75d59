"""Starting at login, as one switch."""

import os
import re
from contextlib import suppress

from omadigest.adapters.bus.names import UNIT
from omadigest.adapters.config import disk
from omadigest.adapters.setup import installer, layout, systemd
from omadigest.adapters.setup.stamped import FileCondition
from omadigest.api.errors import OmaDigestError

SWITCHED_OFF = re.compile(r"^(Hidden\s*=\s*true|X-GNOME-Autostart-enabled\s*=\s*false)", re.MULTILINE)


def is_on() -> bool:
    return layout.unit_link().exists() or _has_live_entry()


def reads_no_autostart() -> bool:
    """True of these compositors, unless a session manager runs them."""
    return os.environ.get("XDG_CURRENT_DESKTOP", "").lower() in ("sway", "hyprland")


def switch_on() -> None:
    installer.install()
    if not is_on():
        raise OmaDigestError(f"You have switched {layout.autostart().path} off. Delete it, and try again.")


def switch_off() -> None:
    """The running daemon, the menu entry and the command all stay."""
    entry = layout.autostart()
    if entry.condition() is FileCondition.FOREIGN and _has_live_entry():
        raise OmaDigestError(f"You wrote or changed {entry.path}, so it is left to you to delete.")
    try:
        if entry.condition() is not FileCondition.FOREIGN:
            entry.path.unlink(missing_ok=True)
        if layout.unit_link().is_symlink():
            with suppress(systemd.SystemdError):
                systemd.systemctl("disable", UNIT)
            layout.unit_link().unlink(missing_ok=True)
    except OSError as error:
        raise OmaDigestError(f"Cannot remove {error.filename}: {error.strerror}.") from None


def _has_live_entry() -> bool:
    with suppress(disk.UnreadableError):
        text = disk.read_text(layout.autostart().path)
        return text is not None and not SWITCHED_OFF.search(text)
    return False
