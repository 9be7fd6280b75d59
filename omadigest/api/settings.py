"""The settings."""

from typing import Any

from omadigest.api.base import Call, Document, shape


@shape
class SettingsView:
    settings: Document
    names: list[str]
    """Those in force."""


@shape
class SettingsCall(Call[SettingsView]):
    pass


@shape
class SetSettingCall(Call[SettingsView]):
    key: str
    value: Any
