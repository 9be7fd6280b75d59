"""The settings."""

from omadigest.api.settings import SetSettingCall, SettingsCall, SettingsView
from omadigest.daemon.methods.base import Methods, method


class SettingMethods(Methods):
    @method
    def settings(self, call: SettingsCall) -> SettingsView:
        config = self.broker.config
        return SettingsView(settings=config.settings.model_dump(mode="json"), names=list(config.names))

    @method
    def set_setting(self, call: SetSettingCall) -> SettingsView:
        self.runtime.files.set_setting(call.key, call.value)
        self.runtime.reload()
        return self.settings(SettingsCall())
