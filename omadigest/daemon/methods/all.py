"""Every handler, behind one check of its request and one commit of what it changed."""

import inspect
import json
from collections.abc import Callable
from functools import partial
from typing import Any

from omadigest.adapters.bus.server import Method
from omadigest.api.base import UNSAVED, Call, Document
from omadigest.api.encoding import to_data
from omadigest.api.errors import BadInputError
from omadigest.api.methods import METHODS
from omadigest.daemon.methods.agents import AgentMethods
from omadigest.daemon.methods.base import HANDLERS, ArgumentError, Methods, parsed
from omadigest.daemon.methods.digests import DigestMethods
from omadigest.daemon.methods.entries import EntryMethods
from omadigest.daemon.methods.going import GoingMethods
from omadigest.daemon.methods.handoff import HandoffMethods
from omadigest.daemon.methods.items import ItemMethods
from omadigest.daemon.methods.memory import MemoryMethods
from omadigest.daemon.methods.model import ModelMethods
from omadigest.daemon.methods.privacy import PrivacyMethods
from omadigest.daemon.methods.quiet import QuietMethods
from omadigest.daemon.methods.rules import RuleMethods
from omadigest.daemon.methods.settings import SettingMethods
from omadigest.daemon.methods.sources import SourceMethods
from omadigest.daemon.methods.status import StatusMethods
from omadigest.daemon.methods.teaching import TeachingMethods
from omadigest.daemon.methods.templates import TemplateMethods
from omadigest.daemon.methods.triage import TriageMethods
from omadigest.daemon.methods.welcome import WelcomeMethods
from omadigest.daemon.runtime import Runtime
from omadigest.daemon.services.all import Services

_TOPICS: tuple[type[Methods], ...] = (
    AgentMethods,
    DigestMethods,
    EntryMethods,
    GoingMethods,
    HandoffMethods,
    ItemMethods,
    MemoryMethods,
    ModelMethods,
    PrivacyMethods,
    QuietMethods,
    RuleMethods,
    SettingMethods,
    SourceMethods,
    StatusMethods,
    TeachingMethods,
    TemplateMethods,
    TriageMethods,
    WelcomeMethods,
)


def methods(runtime: Runtime, services: Services) -> dict[str, Method]:
    topics = [kind(runtime, services) for kind in _TOPICS]
    handlers = {
        function.__annotations__["call"]: partial(function, topic)
        for topic in topics
        for _, function in inspect.getmembers(type(topic), inspect.isfunction)
        if function in HANDLERS
    }
    return {name: partial(_answer, runtime, kind, handlers[kind]) for name, kind in METHODS.items()}


async def _answer(
    runtime: Runtime, kind: type[Call[Any]], handler: Callable[[Any], object], arguments: Document
) -> object:
    try:
        json.dumps(arguments, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise BadInputError("An argument is not valid UTF-8 text. Check the terminal's encoding.") from None
    edits = runtime.broker.edits
    try:
        reply = handler(parsed(kind, arguments))
        if inspect.isawaitable(reply):
            reply = await reply
    except ArgumentError as error:
        raise BadInputError(f"{kind.method()}: {error}") from None
    finally:
        has_changed = runtime.broker.edits != edits
        if has_changed or runtime.broker.has_effects:
            runtime.settle()
    if has_changed and runtime.failed_write:
        return {**to_data(reply), UNSAVED: str(runtime.failed_write)}
    return reply
