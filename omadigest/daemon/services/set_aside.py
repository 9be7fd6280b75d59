"""Deletes damaged databases once they are too old to keep."""

from pathlib import Path

from omadigest.adapters.alarm import Alarm
from omadigest.adapters.store import set_aside
from omadigest.daemon.services.base import Service


class SetAsideService(Service):
    async def start(self) -> None:
        self._alarm = Alarm(self._age_out)
        self._age_out()

    async def stop(self) -> None:
        self._alarm.close()

    def _age_out(self) -> None:
        self.runtime.settle()
        if (later := self.broker.doubted_until) is not None:
            self._alarm.set(later)
            return
        try:
            end = set_aside.age_out(self.runtime.store.path.parent, self.runtime.now())
        except OSError as error:
            self.runtime.problems["set aside"] = f"Cannot delete {error.filename}: {error.strerror}."
            return
        if end is not None:
            self._alarm.set(end)

    def databases(self) -> list[Path]:
        return set_aside.databases(self.runtime.store.path.parent)

    def drop_stale_notice(self) -> None:
        if "opened" in self.runtime.problems and not self.databases():
            del self.runtime.problems["opened"]
