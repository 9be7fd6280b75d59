"""The commands on privacy and on what is stored."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator

from omadigest.adapters import paths
from omadigest.adapters.alarm import Alarm
from omadigest.adapters.store import set_aside
from omadigest.api.errors import BadInputError, OmaDigestError
from omadigest.core import limits
from omadigest.core.broker.erasure import Erased, foresee
from omadigest.core.intake.names import is_name, listed
from omadigest.core.records.base import replace
from omadigest.core.records.vocabulary import Privacy
from omadigest.core.views.items import View, fixture_line
from omadigest.core.views.privacy import change_warning, privacy_view, stores_view
from omadigest.daemon.service import Service, command

_AnyCasePrivacy = Annotated[Privacy, BeforeValidator(lambda mode: str(mode).lower())]


class Data(Service):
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

    def status(self) -> View:
        if "opened" in self.runtime.problems and not self._set_aside():
            del self.runtime.problems["opened"]
        return {}

    def _set_aside(self) -> list[Path]:
        return set_aside.databases(self.runtime.store.path.parent)

    def _app_id(self, name: str) -> str:
        if not is_name(name):
            raise BadInputError("Name an app, in letters or digits. `omadigest privacy` lists them.")
        policy = self.broker.config.privacy
        if len(names := listed(name)) > 1 and any(map(policy.profiles.find, names)):
            raise BadInputError(f"Name one app at a time, such as “{names[0]}”.")
        seen = map(policy.identity, {item.origin: None for item in self.broker.state.items.values()})
        known = {app.label.casefold(): app.app for app in seen}
        named = policy.profiles.app_id(name)
        return named if named in known.values() else known.get(name.strip().casefold(), named)

    def _outcome(self, erased: Erased, damaged: list[Path]) -> View:
        """`damaged` are the files that were there before."""
        self.runtime.settle()
        left = self._set_aside()
        if self.runtime.failed_write and self.broker.state.wipe:
            raise OmaDigestError(f"Not all is erased yet. {self.runtime.failed_write}")
        return {
            "erased": asdict(erased),
            "deleted_files": [str(path) for path in damaged if path not in left],
            "set_aside": [str(path) for path in left],
        }

    @command
    def privacy(self) -> View:
        return privacy_view(self.broker)

    @command
    def set_privacy(self, app: str, mode: _AnyCasePrivacy, dry_run: bool = False) -> View:
        app, policy, damaged = self._app_id(app), self.broker.config.privacy, self._set_aside()
        policy = replace(policy, explicit={**policy.explicit, app: mode}, unreadable=False)
        view = {"app": app, "mode": mode, "warning": change_warning(self.broker, policy, app)}
        if dry_run:
            doomed = [] if mode.keeps_text else [str(path) for path in damaged]
            return {
                **view,
                "erased": asdict(foresee(self.broker.state, policy.mode)),
                "deleted_files": doomed,
            }
        self.runtime.files.set_privacy(app, mode)
        self.broker.state.wipe |= not mode.keeps_text
        return view | self._outcome(self.runtime.reload(), damaged)

    @command
    def decline_text(self, app: str) -> View:
        app, damaged = self._app_id(app), self._set_aside()
        return {"app": app} | self._outcome(self.broker.decline_text(app, self.runtime.now()), damaged)

    @command
    def forget(
        self, app: str | None = None, history: bool = False, digest: str | None = None, all: bool = False
    ) -> View:
        if [app is not None, history, digest is not None, all].count(True) != 1:
            raise BadInputError("Name one thing to forget: an app, the history, a digest or all.")
        broker, now, damaged = self.broker, self.runtime.now(), self._set_aside()
        if app is not None:
            erased = broker.forget_app(self._app_id(app), now)
        elif digest is not None:
            erased = broker.forget_digest(digest)
        else:
            erased = broker.forget_history(now) if history else broker.forget_all(now)
        return self._outcome(erased, damaged)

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
