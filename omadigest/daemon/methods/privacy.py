"""Privacy, erasure, and what is stored."""

from dataclasses import asdict, replace
from pathlib import Path

from omadigest.adapters import paths
from omadigest.api.errors import BadInputError, StorageError
from omadigest.api.privacy import (
    ChangedPrivacy,
    DeclinedText,
    DeclineTextCall,
    ErasedCounts,
    ErasureView,
    ForgetCall,
    PrivacyCall,
    PrivacyView,
    SetPrivacyCall,
    StorageCall,
    StorageView,
)
from omadigest.core.broker.erasure import Erased
from omadigest.core.intake.names import is_name, listed
from omadigest.core.records.vocabulary import Privacy
from omadigest.core.views.privacy import change_warning, privacy_view, stores_view
from omadigest.daemon.methods.base import Methods, method, parsed


class PrivacyMethods(Methods):
    def _app_id(self, name: str) -> str:
        if not is_name(name):
            raise BadInputError("Name an app, in letters or digits. `omadigest privacy` lists them.")
        policy = self.broker.config.privacy
        if len(names := listed(name)) > 1 and any(map(policy.profiles.find, names)):
            raise BadInputError(f"Name one app at a time, such as “{names[0]}”.")
        seen = map(policy.identity, {item.origin: None for item in self.broker.items()})
        known = {app.label.casefold(): app.app for app in seen}
        named = policy.profiles.app_id(name)
        return named if named in known.values() else known.get(name.strip().casefold(), named)

    def _outcome(self, erased: Erased, damaged: list[Path], *, wipes: bool = True) -> ErasureView:
        """`damaged` are the files that were there before."""
        self.runtime.settle()
        left = self.services.set_aside.databases()
        if self.runtime.failed_write and self.broker.is_wiping:
            raise StorageError(f"Not all is erased yet. {self.runtime.failed_write}")
        if (delay := self.runtime.store.failed_wipe) and (wipes or erased != Erased()):
            raise StorageError(str(delay))
        return _erasure(erased, [path for path in damaged if path not in left], left)

    @method
    def privacy(self, call: PrivacyCall) -> PrivacyView:
        return privacy_view(self.broker)

    @method
    def set_privacy(self, call: SetPrivacyCall) -> ChangedPrivacy:
        mode, app = parsed(Privacy, call.mode.lower(), "mode"), self._app_id(call.app)
        policy, damaged = self.broker.config.privacy, self.services.set_aside.databases()
        policy = replace(policy, explicit={**policy.explicit, app: mode}, unreadable=False)
        warning = change_warning(self.broker, policy, app)
        if call.dry_run:
            doomed, left = ([], damaged) if mode.keeps_text else (damaged, [])
            outcome = _erasure(self.broker.foresee(policy.mode), doomed, left)
        else:
            self.runtime.files.set_privacy(app, mode)
            if not mode.keeps_text:
                self.broker.wipe()
            outcome = self._outcome(self.runtime.reload(), damaged, wipes=not mode.keeps_text)
        return ChangedPrivacy(**vars(outcome), app=app, mode=mode, warning=warning)

    @method
    def decline_text(self, call: DeclineTextCall) -> DeclinedText:
        app, damaged = self._app_id(call.app), self.services.set_aside.databases()
        return DeclinedText(**vars(self._outcome(self.broker.decline_text(app, self.now), damaged)), app=app)

    @method
    def forget(self, call: ForgetCall) -> ErasureView:
        if [call.app is not None, call.history, call.digest is not None, call.all].count(True) != 1:
            raise BadInputError("Name one thing to forget: an app, the history, a digest or all.")
        broker, now, damaged = self.broker, self.now, self.services.set_aside.databases()
        if call.app is not None:
            erased = broker.forget_app(self._app_id(call.app), now)
        elif call.digest is not None:
            erased = broker.forget_digest(call.digest)
        else:
            erased = broker.forget_history(now) if call.history else broker.forget_all(now)
        return self._outcome(erased, damaged)

    @method
    def storage(self, call: StorageCall) -> StorageView:
        runtime = self.runtime
        return StorageView(
            folder=str(runtime.store.path.parent),
            config_folder=str(runtime.files.folder or paths.config_folder()),
            bytes=runtime.store.size,
            stores=stores_view(self.broker),
        )


def _erasure(erased: Erased, deleted: list[Path], left: list[Path]) -> ErasureView:
    return ErasureView(
        erased=ErasedCounts(**asdict(erased)),
        deleted_files=[str(path) for path in deleted],
        set_aside=[str(path) for path in left],
    )
