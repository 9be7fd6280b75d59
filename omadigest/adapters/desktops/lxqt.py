"""LXQt's notification daemon. Its do-not-disturb is a line in a file that it watches."""

import asyncio
import configparser
import io
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from inotify_simple import INotify, flags

from omadigest.adapters import paths
from omadigest.adapters.bus.connection import Stop
from omadigest.adapters.config import disk
from omadigest.adapters.desktops.absolute import AbsoluteSwitch
from omadigest.adapters.desktops.edits import read
from omadigest.adapters.desktops.server import Wishes
from omadigest.api.errors import OmaDigestError

_SECTION, _KEY = "General", "doNotDisturb"
_FOLLOWS_IN = 1.5
"""It waits a second after a change before it reads the file."""


class _QtSettings(configparser.RawConfigParser):
    def optionxform(self, optionstr: str) -> str:
        return optionstr


class Lxqt(AbsoluteSwitch):
    key = "lxqt"

    async def is_on(self) -> bool:
        return _load().get(_SECTION, _KEY, fallback="") == "true"

    async def turn(self, on: bool) -> None:
        if not on:  # It would show the held popups that have not expired.
            await self.trail.close_all()
        settings, text = _load(), io.StringIO()
        settings.read_dict({_SECTION: {_KEY: str(on).lower()}})
        settings.write(text, space_around_delimiters=False)
        disk.write_text(_file(), text.getvalue())

    async def hold(self, wishes: Wishes) -> None:
        self.trail.start(lambda _popup: True)
        await super().hold(wishes)

    async def release(self) -> None:
        await super().release()
        self.trail.stop()

    async def caught_up(self) -> None:
        with suppress(OSError):
            await asyncio.sleep(min(_FOLLOWS_IN, _file().stat().st_mtime + _FOLLOWS_IN - time.time()))

    async def watch(self, changed: Callable[[], None]) -> list[Stop]:
        file, loop = _file().resolve(), asyncio.get_running_loop()
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            inotify = INotify(nonblocking=True)
            inotify.add_watch(file.parent, flags.CLOSE_WRITE | flags.MOVED_TO | flags.DELETE)
        except OSError as error:
            raise OmaDigestError(f"Cannot watch {file.parent}: {error.strerror}.") from None

        def written() -> None:
            if any(event.name == file.name for event in inotify.read(timeout=0)):
                changed()

        def stop() -> None:
            loop.remove_reader(inotify.fileno())
            inotify.close()

        loop.add_reader(inotify.fileno(), written)
        return [stop, self.trail.stop]


def _file() -> Path:
    return paths.config_folder().with_name("lxqt") / "notifications.conf"


def _load() -> _QtSettings:
    settings = _QtSettings(delimiters="=", strict=False)
    try:
        settings.read_string(read(_file()) or "")
    except configparser.Error:
        raise OmaDigestError(f"{_file()} is not a settings file that OmaDigest can read.") from None
    return settings
