"""What all handlers share."""

from collections.abc import Callable
from datetime import datetime
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from omadigest.api.base import Moment
from omadigest.api.errors import BadInputError
from omadigest.core.broker.broker import Broker
from omadigest.core.clock import optional_instant
from omadigest.core.memory.search import Query
from omadigest.core.records.base import Instant
from omadigest.core.wording import cut
from omadigest.daemon.runtime import Runtime
from omadigest.daemon.services.all import Services

_T = TypeVar("_T")
_Handler = TypeVar("_Handler", bound=Callable[..., Any])

HANDLERS: set[Callable[..., Any]] = set()
# Built on first use, since most methods are never called and each validator takes memory.
_adapter_for: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def method(handler: _Handler) -> _Handler:
    """Marks a function, plain or async, as the one that answers the type of its `call`."""
    HANDLERS.add(handler)
    return handler


class Methods:
    def __init__(self, runtime: Runtime, services: Services) -> None:
        self.runtime = runtime
        self.services = services

    @property
    def broker(self) -> Broker:
        return self.runtime.broker

    @property
    def now(self) -> Instant:
        return self.runtime.now()

    def query(
        self, text: str, since: Moment | None, until: Moment | None, *, may_be_empty: bool = False
    ) -> Query:
        zone = self.broker.config.zone
        start, end = moment(since, "since"), moment(until, "until")
        return Query(
            text, optional_instant(start, zone), optional_instant(end, zone), may_be_empty=may_be_empty
        )


class ArgumentError(BadInputError):
    """The method's name is put before it on the way out."""


def parsed(kind: type[_T], value: object, name: str = "") -> _T:
    """A whole request as its type, or the argument of this name as a type that only the daemon knows."""
    try:
        result: _T = _adapter_for(kind).validate_python(value)
    except ValidationError as error:
        first = error.errors()[0]
        place = cut(name or ".".join(map(str, first["loc"])), 60)
        cause = "Missing required argument" if first["type"] == "missing" else first["msg"]
        raise ArgumentError(f"bad argument “{place}”: {cause}.") from None
    return result


def moment(value: Moment | None, name: str) -> datetime | None:
    return None if value is None else parsed(datetime, value, name)
