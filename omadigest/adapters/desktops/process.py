"""The running server's process, which knows best where its config is."""

import os
from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path

from omadigest.adapters.bus.connection import BUS, CallError, Connection
from omadigest.adapters.bus.names import NOTIFICATIONS
from omadigest.core.records.base import record


@record
class Process:
    pid: int | None
    """None if it cannot be inspected. The other fields are then our own."""
    command: tuple[str, ...]
    environment: Mapping[str, str]
    folder: Path

    @property
    def home(self) -> Path:
        return Path(self.environment.get("HOME") or Path.home())

    @property
    def config_home(self) -> Path:
        return Path(self.environment.get("XDG_CONFIG_HOME") or self.home / ".config")

    def path_option(self, *flags: str) -> Path | None:
        words = [
            part for word in self.command for part in (word.split("=", 1) if word[:2] == "--" else [word])
        ]
        given = [value for flag, value in pairwise(words) if flag in flags]
        return self.folder / given[-1] if given else None


async def server_process(connection: Connection, program: str) -> Process:
    try:
        (pid,) = await connection.call(BUS, "GetConnectionUnixProcessID", "s", NOTIFICATIONS.name)
        found = _inspect(pid)
        if program in Path(found.command[0]).name:
            return found
    except (CallError, OSError):
        pass
    return Process(pid=None, command=(), environment=os.environ, folder=Path.home())


def _inspect(pid: int) -> Process:
    folder = Path(f"/proc/{pid}")
    arguments, variables = (
        os.fsdecode((folder / name).read_bytes()).split("\0")[:-1] for name in ("cmdline", "environ")
    )
    program = str((folder / "exe").readlink()).removesuffix(" (deleted)")
    working = (folder / "cwd").readlink()
    return Process(
        pid=pid,
        command=(program, *arguments[1:]),
        environment=dict(variable.split("=", 1) for variable in variables if "=" in variable),
        folder=working if working.is_dir() else Path("/"),
    )
