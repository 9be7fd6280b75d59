"""The commands on privacy and on what is stored."""

from dataclasses import asdict
from typing import Annotated

from pydantic import BeforeValidator

from omadigest.adapters import paths
from omadigest.adapters.store.database import set_aside
from omadigest.core import limits
from omadigest.core.broker.erasure import foresee
from omadigest.core.errors import BadInputError
from omadigest.core.records.base import replace
from omadigest.core.records.vocabulary import Privacy
from omadigest.core.views.items import View, fixture_line
from omadigest.core.views.privacy import privacy_view, stores_view, warning_for
from omadigest.daemon.service import Service, command

_AnyCasePrivacy = Annotated[Privacy, BeforeValidator(lambda mode: str(mode).lower())]


class Data(Service):
    def _app_id(self, name: str) -> str:
        if not name.strip():
            raise BadInputError("Name an app. `omadigest privacy` lists them.")
        known = {item.origin.label.casefold(): item.app for item in self.broker.state.items.values()}
        named = self.broker.config.reader.profiles.app_id(name)
        return named if named in known.values() else known.get(name.strip().casefold(), named)

    @command
    def privacy(self) -> View:
        return privacy_view(self.broker)

    @command
    def set_privacy(self, app: str, mode: _AnyCasePrivacy, dry_run: bool = False) -> View:
        config, app = self.broker.config, self._app_id(app)
        warning = warning_for(config.reader.profiles.origin(app)) if mode is Privacy.SHARE else ""
        if not config.reader.profiles.find(app) and all(row["app"] != app for row in self.privacy()["apps"]):
            warning = f"No app called “{app}” is known or has been seen. Check the spelling."
        if dry_run:
            policy = replace(
                config.privacy, explicit={**config.privacy.explicit, app: mode}, unreadable=False
            )
            erased = foresee(self.broker.state, policy.mode)
        else:
            self.runtime.files.set_privacy(app, mode)
            erased = self.runtime.reload()
        return {"app": app, "mode": mode, "warning": warning, "erased": asdict(erased)}

    @command
    def forget(
        self, app: str | None = None, history: bool = False, digest: str | None = None, all: bool = False
    ) -> View:
        if [app is not None, history, digest is not None, all].count(True) != 1:
            raise BadInputError("Name one thing to forget: an app, the history, a digest or all.")
        broker, now = self.broker, self.runtime.now()
        if app is not None:
            erased = broker.forget_app(self._app_id(app), now)
        elif digest is not None:
            erased = broker.forget_digest(digest)
        else:
            erased = broker.forget_history(now) if history else broker.forget_all(now)
        damaged = set_aside(self.runtime.store.path.parent)
        return {"erased": asdict(erased), "set_aside": [str(path) for path in damaged]}

    @command
    def storage(self) -> View:
        runtime = self.runtime
        return {
            "folder": str(runtime.store.path.parent),
            "config_folder": str(runtime.files.folder or paths.config_folder()),
            "bytes": runtime.store.size,
            "stores": stores_view(self.broker),
        }

    @command
    def record(self, with_text: bool = False) -> View:
        newest = list(self.broker.state.items.values())[-limits.FIXTURE_ITEMS :]
        return {"notifications": [fixture_line(item, with_text=with_text) for item in newest]}
