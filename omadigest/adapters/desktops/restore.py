"""Putting the desktop back as it was without the daemon's help. As a program, this is the watchdog's task."""

import asyncio
import sys
from contextlib import closing, suppress
from pathlib import Path

from omadigest.adapters.bus.connection import Connection
from omadigest.adapters.bus.names import NOTIFICATIONS
from omadigest.adapters.bus.notifier import Notifier, Popup
from omadigest.adapters.desktops.detection import detect
from omadigest.adapters.desktops.edits import Edits
from omadigest.adapters.desktops.holds import Holds, Meanwhile, quiet_folder
from omadigest.adapters.desktops.mako import Mako
from omadigest.api.errors import OmaDigestError, OutOfReachError

_BACK_ON = (
    "OmaDigest {} while it held popups back. They appear as usual until it is back. "
    "Look in your notification history for any that came just now."
)


async def restore_popups(folder: Path, *, hung: bool = False) -> bool:
    """Whether it ended a hold. It leaves that to a daemon that is in charge, unless that one hangs."""
    with closing(Holds(folder)) as holds:
        if not holds.noted():
            return False
        holder_lives = not holds.take_charge()
        if holder_lives and not hung:
            return False
        with closing(await Connection.open()) as connection:
            await holds.restore(connection, holder_lives=holder_lives)
        if holds.noted():
            return False
        holds.leave_word(Meanwhile.FREED)
        return True


async def observe_without_daemon(state_folder: Path) -> None:
    """For `mode observe`. The daemon ends its mode when it is back."""
    folder = quiet_folder(state_folder)
    Holds(folder).leave_word(Meanwhile.ENDED)
    await restore_popups(folder, hung=True)
    with closing(await Connection.open()) as connection:
        if await connection.owner(NOTIFICATIONS.name):
            server = await detect(connection)
            if not server.shared_switch:  # Such a hold can only be ours, so it needs no note.
                await server.release()
    if Holds(folder).noted():
        raise OutOfReachError("Popups may still be held: the notification server did not answer. Try again.")


async def _rescue(folder: Path, *, hung: bool) -> None:
    if await restore_popups(folder, hung=hung):
        told = _BACK_ON.format("stopped responding" if hung else "stopped")
        with closing(await Connection.open()) as connection:
            await Notifier(connection).show(Popup(title="Popups are back on", body=told, seconds=0))


async def undo_server_changes(state_folder: Path) -> list[Path]:
    """For `uninstall`: end a hold that was left behind, and return the config files that were restored."""
    folder = quiet_folder(state_folder)
    with suppress(OmaDigestError):  # Outside a session there are no popups to bring back.
        await restore_popups(folder)
    changed = Edits(folder).undo()
    if changed:
        # dunst is spared a restart: the rules that it still has in memory are switched off.
        with suppress(OmaDigestError), closing(await Connection.open()) as connection:
            if isinstance(server := await detect(connection), Mako):
                await server.reload()
    return changed


if __name__ == "__main__":
    asyncio.run(_rescue(Path(sys.argv[1]), hung=sys.argv[2] == "hung"))
