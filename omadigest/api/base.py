"""What all requests and replies share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Generic, TypeAlias, TypeVar, dataclass_transform, get_args

_T = TypeVar("_T")
Reply = TypeVar("Reply")

UNSAVED = "unsaved"
"""Any reply gains this key if its request took effect but could not be written to disk. It says why."""


@dataclass_transform(frozen_default=True, kw_only_default=True)
def shape(cls: type[_T]) -> type[_T]:
    """A frozen value. It has no `repr`, since it may hold a notification's text or a key."""
    return dataclass(frozen=True, kw_only=True, repr=False)(cls)


class Call(Generic[Reply]):
    """A request. `DoneCall(Call[EntryList])` holds the arguments of `Done`, which returns an `EntryList`."""

    # The daemon checks requests with pydantic, which a client must not have to import.
    __pydantic_config__: ClassVar = {"extra": "forbid", "allow_inf_nan": False}

    @classmethod
    def method(cls) -> str:
        return cls.__name__.removesuffix("Call")

    @classmethod
    def reply(cls) -> type[Reply]:
        kind: type[Reply] = get_args(vars(cls)["__orig_bases__"][0])[0]
        return kind


class Bounds:
    """What the daemon holds an argument to, in pydantic's words."""

    def __init__(self, **bounds: float) -> None:
        self._bounds = bounds

    def __get_pydantic_core_schema__(self, kind: type, schema: Callable[[type], Mapping[str, Any]]) -> object:
        return {**schema(kind), **self._bounds}


Count: TypeAlias = Annotated[int, Bounds(ge=0)]
Minutes: TypeAlias = Annotated[float, Bounds(gt=0)]
Filled: TypeAlias = Annotated[str, Bounds(strip_whitespace=True, min_length=1)]
Moment: TypeAlias = str | float
"""ISO 8601, in the user's zone unless it names one, or seconds since the epoch."""
Document: TypeAlias = dict[str, Any]
"""What has a format of its own, such as the settings or a template's file."""


@shape
class Nothing:
    pass
