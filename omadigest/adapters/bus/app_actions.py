"""Calling an app through org.freedesktop.Application, which needs no server and can start the app."""

import re
from collections.abc import Mapping
from dataclasses import field
from typing import Any, Self

from omadigest.adapters.bus.connection import Connection, Target
from omadigest.adapters.bus.frames import TYPED_KEY, Frame, Typed
from omadigest.adapters.bus.wire import Variant, plain
from omadigest.core import limits
from omadigest.core.records.base import record

APPLICATION = "org.freedesktop.Application"
_APP_ID = re.compile(r"(?=.{,255}$)[A-Za-z_-][\w-]*(?:\.[A-Za-z_-][\w-]*)+", re.ASCII)
_NOT_KEPT = re.compile(r"h|a[ybnqiuxtd]")  # by the monitor
_OWN = "app."


@record
class AppAction:
    """What a click on an application's or a portal's notification does."""

    app: str
    name: str
    parameters: tuple[Variant, ...] = field(repr=False)

    @classmethod
    def default_of(cls, app: str, fields: Mapping[str, Any]) -> Self | None:
        name, target = fields.get("default-action"), fields.get(TYPED_KEY)
        if not (isinstance(name, str) and is_app_id(app)) or len(f"{name}{target}") > limits.ACTION_TARGET:
            return None
        try:
            return cls(app=app, name=name, parameters=(_sendable(target),) if target else ())
        except ValueError:
            return None

    @property
    def needs_no_server(self) -> bool:
        return self.name.startswith(_OWN)

    def is_called(self, frame: Frame) -> bool:
        own = [self.name.removeprefix(_OWN), plain(self.parameters)]
        return frame.path == _target(self.app).path and frame.body[:2] == own

    async def invoke(self, connection: Connection, token: str) -> None:
        arguments = self.name.removeprefix(_OWN), list(self.parameters), _platform_data(token)
        await connection.call(_target(self.app), "ActivateAction", "sava{sv}", *arguments, activate=True)


def is_app_id(name: str) -> bool:
    return _APP_ID.fullmatch(name) is not None


async def activate(connection: Connection, app: str, token: str) -> None:
    await connection.call(_target(app), "Activate", "a{sv}", _platform_data(token), activate=True)


def _target(app: str) -> Target:
    return Target(app, "/" + app.replace(".", "/").replace("-", "_"), APPLICATION)


def _platform_data(token: str) -> dict[str, Variant]:
    return dict.fromkeys(("activation-token", "desktop-startup-id"), Variant("s", token)) if token else {}


def _sendable(value: Any) -> Any:
    if isinstance(value, Typed):
        if _NOT_KEPT.search(value.signature):
            raise ValueError("it was not kept whole")
        return Variant(value.signature, _sendable(value.value))
    if isinstance(value, dict):
        return {key: _sendable(part) for key, part in value.items()}
    return [_sendable(part) for part in value] if isinstance(value, list) else value
