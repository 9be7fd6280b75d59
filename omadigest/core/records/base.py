"""What all records share."""

from dataclasses import dataclass, field, fields
from functools import cache
from typing import TYPE_CHECKING, TypeAlias, TypeVar, dataclass_transform

__all__ = ["Instant", "record", "replace"]

Instant: TypeAlias = float
"""Seconds since the Unix epoch."""

_T = TypeVar("_T")


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
def record(cls: type[_T]) -> type[_T]:
    """A frozen, slotted value. Pydantic validates it at the edges, and refuses unknown keys there.

    It is mypy that refuses an assignment. The check at run time took a tenth of a notification's CPU.
    """
    cls.__pydantic_config__ = {"extra": "forbid"}  # type: ignore[attr-defined]
    return dataclass(unsafe_hash=True, slots=True, kw_only=True)(cls)


if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(original, /, **changes):
        """`dataclasses.replace` for a record, several times faster."""
        copy = _copier(type(original))(original)
        for name, value in changes.items():
            setattr(copy, name, value)
        return copy

    @cache
    def _copier(cls):
        # Written out field by field, as dataclasses does for __init__.
        assignments = "".join(f"    copy.{each.name} = original.{each.name}\n" for each in fields(cls))
        scope = {"cls": cls}
        exec(f"def copier(original):\n    copy = cls.__new__(cls)\n{assignments}    return copy", scope)
        return scope["copier"]
