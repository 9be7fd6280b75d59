"""What all records share."""

from dataclasses import dataclass, field
from typing import TypeAlias, TypeVar, dataclass_transform

Instant: TypeAlias = float
"""Seconds since the Unix epoch."""

_T = TypeVar("_T")


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
def record(cls: type[_T]) -> type[_T]:
    """A frozen, slotted value. Pydantic validates it at the edges, and refuses unknown keys there."""
    cls.__pydantic_config__ = {"extra": "forbid"}  # type: ignore[attr-defined]
    return dataclass(frozen=True, slots=True, kw_only=True)(cls)
