"""What the broker knows of the desktop."""

from omadigest.core.records.base import record


@record
class Desktop:
    has_server: bool = False
    holding: bool = False
    """Popups are being held back, by us."""
    critical_shows: bool = False
    """The server shows critical popups even while we hold the others."""
    user_dnd: bool = False
    """The user's own do-not-disturb is on, so we send nothing."""
    locked: bool = False
