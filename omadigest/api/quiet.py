"""Quiet modes, and the desktop."""

from omadigest.api.base import Call, Document, Minutes, shape


@shape
class ModeView:
    mode: str
    mode_until: str | None
    needs_consent: bool
    """Nothing has changed: show `change`, and call again with `consent`."""
    change: str
    notes: list[str]


@shape
class SetModeCall(Call[ModeView]):
    mode: str
    minutes: Minutes | None = None
    until_meeting: bool = False
    consent: bool = False


@shape
class PrepareQuietCall(Call[ModeView]):
    consent: bool = False


@shape
class AutomaticView:
    meetings: bool
    sharing: bool
    calls: bool
    hours: list[str]
    """In words."""
    stored_hours: list[Document]
    """The same, as `quiet.auto.hours` takes them."""
    needs_consent: bool
    problems: list[str]


@shape
class AutomaticQuietCall(Call[AutomaticView]):
    pass


@shape
class CapabilitiesView:
    read_dnd: bool
    watch_dnd: bool
    hold: bool
    break_through: bool
    critical_shows: bool
    history: bool
    clear: bool
    press: bool


@shape
class DesktopView:
    server: str | None
    holding: bool
    user_dnd: bool
    locked: bool
    can: CapabilitiesView
    notes: list[str]


@shape
class DesktopCall(Call[DesktopView]):
    pass


@shape
class LockView:
    locked: bool


@shape
class SetLockedCall(Call[LockView]):
    locked: bool


@shape
class Swept:
    cleared: int


@shape
class SweepCall(Call[Swept]):
    pass
