"""What a benchmark reports."""

from typing import NamedTuple


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms"


class Row(NamedTuple):
    measure: str
    value: str
    beside: str
    """The baseline or budget, with its own value."""
    ratio: float
    target: float | None
    """The highest ratio that passes. None for a row that is only given for scale."""

    @property
    def is_missed(self) -> bool:
        return self.target is not None and self.ratio > self.target

    def __str__(self) -> str:
        figures = f"{self.measure:<44} {self.value:>10}  {self.beside:<34} {self.ratio:5.2f}"
        if self.target is None:
            return figures
        return f"{figures} (at most {self.target:g})  {'MISSED' if self.is_missed else 'ok'}"
