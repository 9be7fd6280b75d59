"""The commands on settings, and following the config folder."""

from pydantic import JsonValue

from omadigest.adapters.config.watcher import watch_config
from omadigest.core.views.items import View
from omadigest.daemon.service import Service, command


class Settings(Service):
    async def start(self) -> None:
        folder = self.runtime.files.folder
        self._stop_watching = watch_config(folder, self.runtime.reload) if folder else None

    async def stop(self) -> None:
        if self._stop_watching:
            self._stop_watching()

    @command
    def settings(self) -> View:
        config = self.broker.config
        return {"settings": config.settings.model_dump(mode="json"), "names": list(config.names)}

    @command
    def set_setting(self, key: str, value: JsonValue) -> View:
        self.runtime.files.set_setting(key, value)
        self.runtime.reload()
        return self.settings()
