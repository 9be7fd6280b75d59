"""Checks of what is on the session bus."""

from collections.abc import Awaitable
from contextlib import closing, suppress

from omadigest.adapters.bus.client import Client
from omadigest.adapters.bus.connection import CallError, Connection, Target
from omadigest.adapters.bus.monitor import Monitor
from omadigest.adapters.bus.names import NOTIFICATIONS
from omadigest.adapters.desktops.detection import detect
from omadigest.api.errors import OmaDigestError
from omadigest.api.model import ModelCall
from omadigest.api.sources import SourcesCall
from omadigest.api.status import StatusCall
from omadigest.app.doctor.check import Check
from omadigest.core.settings.general import Settings
from omadigest.core.settings.model import ModelSettings

_TRAY = Target("org.kde.StatusNotifierWatcher", "/StatusNotifierWatcher", "org.kde.StatusNotifierWatcher")
_KEYRING = Target(
    "org.freedesktop.secrets", "/org/freedesktop/secrets/aliases/default", "org.freedesktop.Secret.Collection"
)
_ABILITIES = {
    "hold": "hold popups back",
    "break_through": "show alerts in a quiet mode",
    "read_dnd": "follow your do-not-disturb",
    "history": "read its history at start",
    "clear": "clear popups",
}


async def checks(settings: Settings) -> list[Check]:
    try:
        client = await Client.open()
    except OmaDigestError as error:
        return [Check("bus", "problem", str(error), "What needs the bus was not checked.")]
    with closing(client):
        bus = client.connection
        found = [Check("bus", "ok", bus.address)]
        found += await _or_problem("monitor", _monitor(bus))
        found += await _or_problem("server", _server(bus))
        found += await _or_problem("daemon", _daemon(client))
        found += await _or_problem("tray", _tray(bus))
        if needs := _keyring_needs(settings):
            found += await _or_problem("keyring", _keyring(bus, needs))
        if settings.model.enabled:
            found += await _or_problem("model", _model(client, settings.model))
        return found


async def _or_problem(name: str, checking: Awaitable[list[Check]]) -> list[Check]:
    try:
        return await checking
    except OmaDigestError as error:
        return [Check(name, "problem", str(error))]


async def _monitor(bus: Connection) -> list[Check]:
    (await Monitor.open(bus)).close()
    return [Check("monitor", "ok", "The bus lets OmaDigest listen.")]


async def _server(bus: Connection) -> list[Check]:
    if not await bus.owner(NOTIFICATIONS.name):
        if await bus.can_start(NOTIFICATIONS.name):
            return [Check("server", "ok", "The notification server starts with the first popup.")]
        detail = "No notification server is running, so most apps send nothing and alerts cannot show."
        return [Check("server", "warning", detail, "Start one, such as dunst, mako or swaync.")]
    try:
        server = await detect(bus)
    except CallError as error:
        return [Check("server", "problem", str(error), "Restart your notification server.")]
    can = [words for ability, words in _ABILITIES.items() if getattr(server.can, ability)]
    cannot = [words for words in _ABILITIES.values() if words not in can]
    sentences = [
        f"OmaDigest {verb}: {', '.join(each)}." for verb, each in (("can", can), ("cannot", cannot)) if each
    ]
    detail = " ".join([f"{server.label}.", *sentences, *server.caveats])
    if server.can.hold:
        return [Check("server", "ok", detail)]
    return [Check("server", "warning", detail, "Digests work. For quiet, use that server's do-not-disturb.")]


async def _daemon(client: Client) -> list[Check]:
    if not await client.is_running():
        remedy = "Start it with `omadigest`. If it stops again, `omadigest daemon` shows why."
        return [Check("daemon", "problem", "It is not running, so notifications are not being kept.", remedy)]
    status = await client.ask(StatusCall())
    # A failing source has a check of its own.
    own = [problem for problem in status.problems if problem not in status.not_read]
    found = [Check("daemon", "problem", problem) for problem in own]
    if status.listening:
        found.insert(0, Check("daemon", "ok", f"It is listening, in {status.mode} mode."))
    for source in (await client.ask(SourcesCall())).sources:
        if source.state in ("error", "unavailable"):
            detail = f"{source.label}: {source.note}"
            found.append(Check("sources", "warning", detail, "See `omadigest sources`."))
    return found


async def _tray(bus: Connection) -> list[Check]:
    with suppress(CallError):
        if await bus.get(_TRAY, "IsStatusNotifierHostRegistered"):
            return [Check("tray", "ok", "A tray is there to show the icon.")]
    remedy = (
        "Add a tray to your bar (on GNOME, the AppIndicator extension), "
        "or bind a key to `omadigest panel --toggle`."
    )
    return [
        Check("tray", "warning", "No tray is on the bus. Only an older X11 tray could show the icon.", remedy)
    ]


def _keyring_needs(settings: Settings) -> list[str]:
    model, sources = settings.model, settings.sources
    needs = {
        "the model's key": model.enabled and not model.key_env and not model.is_loopback,
        "a GitHub token": sources.github.enabled,
        "calendar addresses": sources.calendar.enabled and sources.calendar.subscriptions,
    }
    return [secret for secret, is_needed in needs.items() if is_needed]


async def _keyring(bus: Connection, needs: list[str]) -> list[Check]:
    """No secret is read, since that could raise an unlock prompt."""
    why = f"It is where OmaDigest looks for {' and '.join(needs)}."
    if not await bus.owner(_KEYRING.name):
        if await bus.can_start(_KEYRING.name):
            return [Check("keyring", "ok", "The keyring starts when it is first needed.")]
        remedy = "Start one, such as GNOME Keyring, KWallet or KeePassXC."
        return [Check("keyring", "warning", f"No keyring is running. {why}", remedy)]
    try:
        is_locked = await bus.get(_KEYRING, "Locked")
    except CallError:
        return [Check("keyring", "warning", f"The keyring has no default collection. {why}", "Create one.")]
    if is_locked:
        return [Check("keyring", "warning", f"The keyring is locked. {why}", "Unlock it.")]
    return [Check("keyring", "ok", "The keyring is unlocked.")]


async def _model(client: Client, model: ModelSettings) -> list[Check]:
    view = await client.ask(ModelCall()) if await client.is_running() else None
    detail, remedy = (
        f"{model.name} at {model.server} ({model.audience}).",
        "`omadigest model check` tries it.",
    )
    if trouble := view and (view.warning or view.note):
        return [Check("model", "warning", f"{detail} {trouble}", remedy)]
    return [Check("model", "ok", f"{detail} It was not contacted; {remedy}")]
