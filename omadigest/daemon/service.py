"""A service is one feature of the daemon: its commands, and its share of starting and stopping."""

import inspect
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from pydantic import ConfigDict, Field, StringConstraints, ValidationError, validate_call

from omadigest.adapters.bus.server import Method
from omadigest.api.errors import BadInputError
from omadigest.core.broker.broker import Broker
from omadigest.core.views.items import View
from omadigest.core.wording import cut

if TYPE_CHECKING:
    from omadigest.daemon.runtime import Runtime

Count = Annotated[int, Field(ge=0)]
Filled = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]

_Function = TypeVar("_Function", bound=Callable[..., Any])
_COMMANDS: set[Callable[..., Any]] = set()


def command(function: _Function) -> _Function:
    """Serves a method, plain or async, under its CamelCase name. A trailing underscore is left out."""
    _COMMANDS.add(function)
    return function


class Service:
    def __init__(self, runtime: "Runtime") -> None:
        self.runtime = runtime

    @property
    def broker(self) -> Broker:
        return self.runtime.broker

    async def start(self) -> None:
        """An `OmaDigestError` from here stops the daemon with its message."""

    async def stop(self) -> None:
        """Called in the reverse order of `start`."""

    def reconfigured(self) -> None:
        """`broker.config` has been read again."""

    def status(self) -> View:
        """Fields to add to the status, or to put in the place of its defaults."""
        return {}

    async def before_digest(self) -> None:
        """The user pressed +, and waits for this."""

    def commands(self) -> Iterator[tuple[str, Method]]:
        for name, function in inspect.getmembers(type(self), inspect.isfunction):
            if function in _COMMANDS:
                camel_case = name.title().replace("_", "")
                yield camel_case, _Command(self.runtime, camel_case, getattr(self, name))


class _Command:
    def __init__(self, runtime: "Runtime", name: str, function: Callable[..., Any]) -> None:
        self._runtime = runtime
        self._name = name
        self._function = function
        self._checked: Callable[..., Any] | None = None

    async def __call__(self, arguments: dict[str, Any]) -> View:
        runtime = self._runtime
        edits = runtime.broker.edits
        try:
            result = self._call(arguments)
            view: View = await result if inspect.isawaitable(result) else result
        except ValidationError as error:
            first = error.errors()[0]
            place = cut(".".join(map(str, first["loc"])), 60)
            raise BadInputError(f"{self._name}: bad argument “{place}”: {first['msg']}.") from None
        finally:
            has_changed = runtime.broker.edits != edits
            if has_changed or runtime.broker.has_effects:
                runtime.settle()
        if has_changed and runtime.failed_write:
            raise runtime.failed_write.with_traceback(None)
        return view

    def _call(self, arguments: dict[str, Any]) -> Any:
        # Built on first use, since most commands are never called and each validator takes memory.
        if self._checked is None:
            self._checked = validate_call(config=ConfigDict(allow_inf_nan=False))(self._function)
        return self._checked(**arguments)
