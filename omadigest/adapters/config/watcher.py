"""Notices changes in the config folder and of the time zone, with no polling."""

import asyncio
import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from fnmatch import fnmatch
from glob import escape
from itertools import chain
from pathlib import Path

from inotify_simple import Event, INotify, flags

from omadigest.adapters.config.host import zone_file
from omadigest.api.errors import OmaDigestError
from omadigest.core import limits

_FILES = "[!.]*.toml"
_SUBFOLDER = "templates"
_MOST_LINKS = 40
_NAMES = flags.CREATE | flags.DELETE | flags.MOVED_FROM | flags.MOVED_TO | flags.DELETE_SELF | flags.MOVE_SELF
_CONTENT = flags.MODIFY | flags.CLOSE_WRITE | flags.ATTRIB
_LINK = flags.DONT_FOLLOW | flags.ATTRIB | flags.DELETE_SELF | flags.MOVE_SELF


def watch_config(folder: Path, on_change: Callable[[], object]) -> Callable[[], None]:
    """Calls `on_change` on the running loop once a change is complete. Returns what stops that."""
    return _Watcher(folder.absolute(), on_change).stop


class _Watcher:
    def __init__(self, folder: Path, on_change: Callable[[], object]) -> None:
        self._folder = folder
        self._on_change = on_change
        self._loop = asyncio.get_running_loop()
        try:
            self._inotify = INotify(nonblocking=True)
        except OSError as error:
            raise OmaDigestError(
                f"Cannot watch {folder} ({error.strerror}), so edits there need a restart. "
                "Raise fs.inotify.max_user_instances."
            ) from None
        self._watched: dict[int, tuple[Path, set[str]]] = {}
        self._being_written: set[Path] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._aim()
        self._loop.add_reader(self._inotify.fileno(), self._read)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        if not self._inotify.closed:
            self._loop.remove_reader(self._inotify.fileno())
            self._inotify.close()

    def _aim(self) -> None:
        """Links and folders come and go, so what to watch is worked out again after each change."""
        wanted = None
        while wanted != (wanted := self._wanted()):  # What changed before its watch was set gave no event.
            self._watch(wanted)

    def _wanted(self) -> dict[Path, set[str]]:
        """Each folder with the names that matter in it, and each link with none."""
        ends = [zone] if (zone := zone_file()) else []
        for folder in (self._folder, self._folder / _SUBFOLDER):
            ends += [folder / _FILES, *folder.glob(_FILES)]
        wanted: defaultdict[Path, set[str]] = defaultdict(set)
        for step in chain.from_iterable(map(_steps, ends)):
            # A link is watched itself, or whatever happens beside it, in /etc or ~/.config, would wake us.
            if os.path.islink(step):  # noqa: PTH114 (Path.is_symlink raises in a folder that is closed to us)
                wanted[step] = set()
            else:
                wanted[step.parent].add(step.name if step.name == _FILES else escape(step.name))
        wanted[Path(os.path.realpath(self._folder))].add(_SUBFOLDER)
        return wanted

    def _watch(self, wanted: dict[Path, set[str]]) -> None:
        watched = {}
        for path, patterns in wanted.items():
            # In a folder that only leads to ours, other programs' writes must not wake us.
            holds_files = any(pattern == _FILES or _is_plain_file(path / pattern) for pattern in patterns)
            events = _NAMES | (_CONTENT if holds_files else 0) if patterns else _LINK
            with suppress(OSError):
                watched[self._inotify.add_watch(path, events)] = path, patterns
        for descriptor in self._watched.keys() - watched.keys():
            with suppress(OSError):
                self._inotify.rm_watch(descriptor)
        self._watched = watched

    def _read(self) -> None:
        if not [event for event in self._inotify.read(timeout=0) if self._note(event)]:
            return
        self._aim()
        if self._timer:
            self._timer.cancel()
        delay = limits.CONFIG_WRITER_PATIENCE if self._being_written else limits.CONFIG_SETTLE
        self._timer = self._loop.call_later(delay, self._settled)

    def _note(self, event: Event) -> bool:
        """Whether the event concerns us."""
        if event.mask & flags.Q_OVERFLOW:
            self._being_written.clear()
            return True
        if event.wd not in self._watched:
            return False
        folder, patterns = self._watched[event.wd]
        if event.name and not any(fnmatch(event.name, pattern) for pattern in patterns):
            return False
        path = folder / event.name
        if event.mask & flags.MODIFY or (event.mask & flags.CREATE and _is_new_file(path)):
            self._being_written.add(path)
        elif not event.mask & flags.ATTRIB:
            self._being_written.discard(path)
        return True

    def _settled(self) -> None:
        self._being_written.clear()
        self._aim()
        self._on_change()


def _is_plain_file(path: Path) -> bool:
    return not path.is_symlink() and path.is_file()


def _is_new_file(path: Path) -> bool:
    """A link is complete when it appears, but a file only when it is closed."""
    with suppress(OSError):
        return _is_plain_file(path) and path.stat().st_nlink == 1
    return False


def _steps(path: Path) -> Iterator[Path]:
    """Each link on the way to a path, and then its end or the first part that is missing."""
    here, ahead = Path(path.anchor), list(path.parts[1:])
    links = 0
    while ahead and links < _MOST_LINKS:
        part = ahead.pop(0)
        step = here.parent if part == ".." else here / part
        try:
            target = step.readlink()
        except OSError as error:
            if not ahead or isinstance(error, FileNotFoundError | PermissionError):
                yield step
                return
            here = step
        else:
            yield step
            links += 1
            ahead[:0] = target.parts
