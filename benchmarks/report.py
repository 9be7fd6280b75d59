"""What a benchmark reports."""

from collections.abc import Iterable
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
    family: str = ""
    """The table has only the worst row of each."""

    @property
    def is_missed(self) -> bool:
        return self.target is not None and self.ratio > self.target

    def __str__(self) -> str:
        figures = f"{self.measure:<44} {self.value:>10}  {self.beside:<34} {self.ratio:5.2f}"
        if self.target is None:
            return figures
        return f"{figures} (at most {self.target:g})  {'MISSED' if self.is_missed else 'ok'}"


def table(rows: Iterable[Row]) -> str:
    """As docs/performance.md has it."""
    families: dict[str, list[Row]] = {}
    for row in rows:
        families.setdefault(row.family or row.measure, []).append(row)
    lines = ["| Measure | OmaDigest | Beside | Ratio | At most |", "|---|---|---|---|---|"]
    for row in (max(family, key=lambda row: row.ratio) for family in families.values()):
        target = "" if row.target is None else f"{row.target:g}{', missed' if row.is_missed else ''}"
        lines.append(f"| {row.measure} | {row.value} | {row.beside} | {row.ratio:.2f} | {target} |")
    return "\n".join(lines)
