"""What the broker knows of the desktop."""

from omadigest.core.records.base import record


@record
class Desktop:
    has_server: bool = False
    holding: bool = False
    """Popups are being held back, by us."""
    critical_shows: bool = False
    """The server shows critical popups even while we hold the others."""
    reads_wide_urgency: bool = True
    """It knows a popup as critical even if its urgency is not sent as a byte."""
    takes_down: bool = False
    """We can close a critical popup that got past our hold."""
    user_dnd: bool = False
    """The user's own do-not-disturb is on, so we send nothing."""
    locked: bool = False
