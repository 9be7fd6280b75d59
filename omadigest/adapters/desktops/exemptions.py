"""Live popups that a server's own rules can tell, and so show as themselves, with buttons that work."""

from omadigest.core.records.arrival import Notification
from omadigest.core.records.base import record
from omadigest.core.records.vocabulary import Live


@record
class Exemption:
    name: str
    """Of its rule or mode in the server's config."""
    kind: Live
    app: str = ""
    summary: str = ""
    category: str = ""
    entry: str = ""

    def criteria(self, app: str, summary: str, category: str, entry: str) -> dict[str, str]:
        """What a popup must equal, under the server's names for these fields."""
        fields = {app: self.app, summary: self.summary, category: self.category, entry: self.entry}
        return {name: value for name, value in fields.items() if value}

    def covers(self, popup: Notification) -> bool:
        return (
            self.app in ("", popup.app_name)
            and self.summary in ("", popup.summary)
            and self.category in ("", popup.hints.get("category"))
            and self.entry in ("", popup.hints.get("desktop-entry"))
        )


EXEMPTIONS = (
    Exemption(name="omadigest-calls", kind=Live.CALL, category="call.incoming"),
    Exemption(name="omadigest-alarms", kind=Live.ALARM, category="alarm.ringing"),
    Exemption(name="omadigest-clocks", kind=Live.ALARM, entry="org.gnome.clocks"),
    # Blueman has no window in which to answer these.
    Exemption(name="omadigest-pairing", kind=Live.PROMPT, app="blueman", summary="Bluetooth"),
    Exemption(name="omadigest-access", kind=Live.PROMPT, app="blueman", summary="Bluetooth Authentication"),
    Exemption(
        name="omadigest-files", kind=Live.PROMPT, app="blueman", summary="Incoming file over Bluetooth"
    ),
)
