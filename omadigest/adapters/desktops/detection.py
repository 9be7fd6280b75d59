"""Finding out which server is running."""

from omadigest.adapters.bus.connection import Connection
from omadigest.adapters.bus.names import NOTIFICATIONS
from omadigest.adapters.desktops.cinnamon import Cinnamon
from omadigest.adapters.desktops.dunst import Dunst
from omadigest.adapters.desktops.gnome import Gnome
from omadigest.adapters.desktops.lxqt import Lxqt
from omadigest.adapters.desktops.mako import Mako
from omadigest.adapters.desktops.mate import Mate
from omadigest.adapters.desktops.noctalia import Noctalia5
from omadigest.adapters.desktops.plasma import Plasma
from omadigest.adapters.desktops.quickshell import SHELLS, running_shell
from omadigest.adapters.desktops.server import Server
from omadigest.adapters.desktops.swaync import Swaync, SwayncSwitch, swaync_kind
from omadigest.adapters.desktops.xfce import Xfce
from omadigest.core import limits
from omadigest.core.wording import one_line

_BY_NAME: dict[str, tuple[type[Server], str]] = {
    "dunst": (Dunst, "dunst"),
    "mako": (Mako, "mako"),
    "gnome-shell": (Gnome, "GNOME Shell"),
    "Plasma": (Plasma, "Plasma"),
    "Xfce Notify Daemon": (Xfce, "xfce4-notifyd"),
    "cinnamon": (Cinnamon, "Cinnamon"),
    "lxqt-notificationd": (Lxqt, "LXQt"),
    "noctalia": (Noctalia5, "noctalia"),
}
_ALL: tuple[type[Server], ...] = (
    *(kind for kind, _label in _BY_NAME.values()),
    Mate,
    Swaync,
    SwayncSwitch,
    *SHELLS,
)
KINDS = {kind.key: kind for kind in _ALL}


async def detect(connection: Connection) -> Server:
    """Raises CallError if no server answers. It never starts one."""
    name, vendor, *_ = map(str, await connection.call(NOTIFICATIONS, "GetServerInformation"))
    if vendor == "MATE":  # It shares its name with GNOME's old daemon.
        return Mate(connection, "MATE")
    if name == "quickshell":
        return await running_shell(connection)
    if name == "SwayNotificationCenter":
        return (await swaync_kind(connection))(connection, "swaync")
    kind, label = _BY_NAME.get(name, (Server, one_line(name, limits.APP_NAME_LENGTH)))
    return kind(connection, label)
