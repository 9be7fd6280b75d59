"""Putting the desktop back as it was while no daemon runs. Run as a program, this is the watchdog's task."""

import asyncio
import sys
from contextlib import closing, suppress
from pathlib import Path

from omadigest.adapters.bus.connection import Connection
from omadigest.adapters.desktops.detection import detect
from omadigest.adapters.desktops.edits import Edits
from omadigest.adapters.desktops.holds import Holds, quiet_folder
from omadigest.adapters.desktops.mako import Mako
from omadigest.api.errors import OmaDigestError


async def restore_popups(folder: Path) -> None:
    """Does nothing while a daemon is in charge."""
    with closing(Holds(folder)) as holds:
        if holds.noted() and holds.take_charge():
            with closing(await Connection.open()) as connection:
                await holds.restore(connection)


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
    asyncio.run(restore_popups(Path(sys.argv[1])))
