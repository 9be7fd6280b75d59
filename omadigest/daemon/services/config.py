"""Takes up the user's files whenever they change."""

from omadigest.adapters.config.watcher import watch_config
from omadigest.daemon.services.base import Service


class ConfigService(Service):
    async def start(self) -> None:
        folder = self.runtime.files.folder
        self._stop_watching = watch_config(folder, self.runtime.reload) if folder else None

    async def stop(self) -> None:
        if self._stop_watching:
            self._stop_watching()
