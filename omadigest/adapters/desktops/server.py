"""What every notification server's adapter offers. By itself it is a server that we know nothing of."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from dataclasses import replace
from typing import ClassVar

from omadigest.adapters.bus.connection import Connection, Stop
from omadigest.adapters.bus.names import NOTIFICATIONS
from omadigest.adapters.bus.notifier import APP_NAME, Notifier, Popup
from omadigest.adapters.desktops.edits import Change, Edits
from omadigest.adapters.desktops.exemptions import Exemption
from omadigest.adapters.desktops.trail import Trail
from omadigest.api.errors import OmaDigestError
from omadigest.core.records.arrival import Notification
from omadigest.core.records.base import record
from omadigest.core.records.vocabulary import Live


@record
class Capabilities:
    read_dnd: bool = False
    watch_dnd: bool = False
    hold: bool = False
    break_through: bool = False
    """Our alerts show while popups are held."""
    critical_shows: bool = False
    """So does every critical popup."""
    history: bool = False
    clear: bool = True
    """It lets us close another app's popup."""
    press: bool = False
    """It lets us press a button of another app's popup."""


@record
class Wishes:
    passing: frozenset[Live] = frozenset(Live)
    """The kinds that may show as themselves."""
    mako_dnd_modes: tuple[str, ...] = ()
    dunst_dnd_level: int = 1


class Server:
    key: ClassVar[str] = "unknown"
    can: ClassVar = Capabilities()
    shared_switch: ClassVar = False
    """Our hold shows as its do-not-disturb, so the two are told apart by who came first."""
    saved: ClassVar = False
    """Our hold outlives the server's process."""
    misses_changes: ClassVar = False
    """Do-not-disturb can change without `watch` hearing of it."""
    flickers: ClassVar = False
    """Do-not-disturb also comes and goes by itself."""
    only_critical_stays: ClassVar = False
    """Any other popup goes after a few seconds, whatever its timeout."""
    reads_wide_urgency: ClassVar = True
    """It understands an urgency that is not sent as a byte."""
    takes_down: ClassVar = False
    """We can close a critical popup that got past our hold."""
    lists_held: ClassVar = False
    """A held popup waits in its own list, where its buttons work."""
    opens_list: ClassVar = False
    """We can open that list."""
    hides_live: ClassVar = False
    """A held popup with buttons stays alive, out of sight, until it is closed."""
    alert_app_name: ClassVar = APP_NAME
    caveats: ClassVar[tuple[str, ...]] = ()
    receipt: int | None = None
    """The number that it gave our hold, with which another process can end it."""

    def __init__(self, connection: Connection, label: str = "") -> None:
        self.connection = connection
        self.label = label or self.key
        self.trail = Trail(connection)
        self.exempt: list[Exemption] = []
        """What our present hold lets show."""

    async def dnd(self, wishes: Wishes) -> bool:
        return False

    async def watch(self, changed: Callable[[], None]) -> list[Stop]:
        """Call back when do-not-disturb, or our hold, may have changed."""
        return []

    async def needed_change(self, *, latest: bool = False) -> Change | None:
        """What its config lacks for a hold. An older release's lines will do, unless `latest`."""
        return None

    async def renew(self, edits: Edits) -> None:
        """Add our lines again, where the user allowed them and another program drops them."""

    async def reload(self) -> None:
        """Put a changed config in force."""

    async def hold(self, wishes: Wishes) -> None:
        """Doing it again is harmless."""
        raise OmaDigestError(f"OmaDigest cannot hold popups here: it does not know {self.label}.")

    async def release(self) -> None:
        """Another process may have made the hold."""

    async def show(self, notifier: Notifier, popup: Popup, *, holding: bool) -> bool:
        """Show one of our own popups, also through our hold. Returns whether the server took it."""
        shown = False
        with suppress(OmaDigestError):  # The keeper finds and reports a switch that has stopped working.
            async with self.opening():
                shown = await notifier.show(self.fitted(popup, holding=holding))
        return shown

    def fitted(self, popup: Popup, *, holding: bool) -> Popup:
        """Our popup, in the form in which it shows here."""
        if (holding and self.can.critical_shows) or (self.only_critical_stays and popup.seconds == 0):
            popup = replace(popup, critical=True)
        return replace(popup, app_name=self.alert_app_name) if holding else popup

    def opening(self) -> AbstractAsyncContextManager[None]:
        """While this lasts, our hold lets our own popup through."""
        return nullcontext()

    async def shows_anyway(self, notification: Notification, wishes: Wishes) -> bool:
        """Whether this popup gets past our hold, for a reason other than its urgency."""
        return any(each.covers(notification) for each in self.exempt)

    async def history(self) -> list[Notification]:
        return []

    async def popups(self) -> dict[int, Notification] | None:
        """The live popups by id, or None if it does not list them."""
        return None

    async def press(self, popup: int, key: str) -> None:
        raise OmaDigestError(f"{self.label} does not let OmaDigest press another app's buttons.")

    async def show_list(self) -> None:
        raise OmaDigestError(f"{self.label} has no list that OmaDigest can open.")

    async def close(self, popup: int) -> None:
        await self.connection.call(NOTIFICATIONS, "CloseNotification", "u", popup)


def is_critical(notification: Notification) -> bool:
    return notification.hints.get("urgency") == 2


class NotSetUpError(OmaDigestError):
    def __init__(self, label: str) -> None:
        super().__init__(f"{label} lacks OmaDigest's rules. Choose the mode again to see and allow them.")
