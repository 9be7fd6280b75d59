"""What is wrong with a calendar, by file and line. It reaches the status, so it quotes no event's text."""

from collections.abc import Collection

from omadigest.adapters.sources.calendar.entry import CalendarEntry

_SHOWN = 5


class Faults:
    def __init__(self) -> None:
        self._troubles: dict[str, None] = {}
        self._remarks: dict[str, None] = {}

    def add(self, text: str, *, matters: bool) -> None:
        """It matters if a coming event may be missing or wrong."""
        (self._troubles if matters else self._remarks)[text] = None

    def at_line(self, file: str, number: int, text: str, *, matters: bool) -> None:
        self.add(f"{file}, line {number}: {text}." if file else f"Line {number}: {text}.", matters=matters)

    def of_entry(self, entry: CalendarEntry, text: str, *, matters: bool) -> None:
        noun = "task" if entry.part.name == "VTODO" else "event"
        day = f" of {entry.timing.start:%Y-%m-%d}" if entry.timing.start else ""
        self.at_line(entry.file, entry.part.number, f"the {noun}{day} {text}", matters=matters)

    @property
    def trouble(self) -> str:
        return _first(self._troubles)

    @property
    def remark(self) -> str:
        return _first(self._remarks)


def _first(texts: Collection[str]) -> str:
    more = [f"And {len(texts) - _SHOWN:,} more."] if len(texts) > _SHOWN else []
    return " ".join([*list(texts)[:_SHOWN], *more])
