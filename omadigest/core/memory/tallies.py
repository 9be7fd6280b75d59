"""Counts what arrives, and follows each later change of mind about it."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import datetime, tzinfo
from functools import lru_cache
from typing import TypeAlias

from omadigest.core import limits
from omadigest.core.config import CurrentConfig
from omadigest.core.ids import fresh
from omadigest.core.records.assessment import Need
from omadigest.core.records.base import Instant
from omadigest.core.records.item import Item, Origin, Standing, Tallied
from omadigest.core.records.progress import Tally, Wait
from omadigest.core.records.vocabulary import Privacy, Source
from omadigest.core.state import Table
from omadigest.core.text.tokens import fold
from omadigest.core.wording import cut

_Key: TypeAlias = tuple[Instant, Origin, str, str]
_TURNS = {
    (Need.ALERT, Need.NONE): "kept_out",
    (Need.DIGEST, Need.NONE): "kept_out",
    (Need.NONE, Need.ALERT): "brought_in",
    (Need.NONE, Need.DIGEST): "brought_in",
    (Need.ALERT, Need.DIGEST): "let_wait",
    (Need.DIGEST, Need.ALERT): "made_urgent",
}


def no_app(source: Source = Source.NOTIFICATION) -> Origin:
    """For what belongs to no one app, or came from more apps than a day has room for."""
    return Origin(app="", label="Other", source=source)


@lru_cache(maxsize=16)
def _hour_of(minute: float, zone: tzinfo) -> Instant:
    return (minute - datetime.fromtimestamp(minute * limits.MINUTE, zone).minute) * limits.MINUTE


def _expiry(at: Instant) -> Instant:
    """A day's rows go together, so that they wake the daemon once."""
    return (at // limits.DAY + 1) * limits.DAY + limits.REPORT_DAYS * limits.DAY


class Tallies:
    def __init__(
        self, rows: Table[Tally], waits: Table[Wait], config: CurrentConfig, is_holding: Callable[[], bool]
    ) -> None:
        self._rows = rows
        self._waits = waits
        self._config = config
        self._is_holding = is_holding
        self._index_all()

    def _index_all(self) -> None:
        self._ids: dict[_Key, str] = {}
        self._last_made: dict[tuple[Instant, str], str] = {}
        """An hour's ids for one app form a chain, which need not be walked from its start each time."""
        self._by_day: Counter[float] = Counter()
        self._by_day_and_app: Counter[tuple[float, str]] = Counter()
        for row in self._rows.values():
            self._index(row)

    def _index(self, row: Tally) -> None:
        self._ids[row.at, row.origin, row.author, row.place] = row.id
        self._by_day[row.at // limits.DAY] += 1
        self._by_day_and_app[row.at // limits.DAY, row.origin.app] += 1

    def _row_for(self, at: Instant, origin: Origin, author: str = "", place: str = "") -> str:
        """When a day is full, its names give way first and then its apps, but never its numbers."""
        hour = _hour_of(at // limits.MINUTE, self._config().zone)
        day = hour // limits.DAY
        of_day, of_app = self._by_day[day], self._by_day_and_app[day, origin.app]
        names = cut(author, limits.NAME_LENGTH), cut(place, limits.NAME_LENGTH)
        key: _Key = (hour, origin, *names)
        if key not in self._ids and (
            of_day >= limits.NAMED_TALLIES or of_app >= limits.NAMED_TALLIES_PER_APP
        ):
            key = (hour, origin, "", "")
        if key not in self._ids and of_day >= limits.TALLIES:
            key = (hour, no_app(origin.source), "", "")
        if key not in self._ids:
            chain = hour, key[1].app
            seed = (self._last_made[chain],) if chain in self._last_made else chain
            row_id = self._last_made[chain] = fresh(self._rows, "tally", *seed)
            self._rows.put(row_id, Tally(id=row_id, at=hour, origin=key[1], author=key[2], place=key[3]))
            self._index(self._rows[row_id])
        return self._ids[key]

    def _add(self, row_id: str, **counts: int) -> None:
        if row := self._rows.get(row_id):
            sums = {name: getattr(row, name) + count for name, count in counts.items()}
            self._rows.put(row_id, replace(row, **sums))

    # Counting

    def received(self, item: Item, *, shown: bool = False) -> Item:
        """Returns the item, which now knows where it is counted."""
        row = self._row_for(item.at, item.origin, item.author, item.place)
        is_held, keeps_text = self._is_holding(), item.privacy.keeps_text
        shown = shown and not item.noise
        self._add(
            row, received=item.repeats, popups=shown and not is_held, passed=shown and is_held and keeps_text
        )
        return replace(item, tallied=Tallied(row=row)) if keeps_text else item

    def judged(self, item: Item, uncorrected: Need) -> Item:
        """`uncorrected` is its need without the user's corrections. Repeats do not count again."""
        if (before := item.tallied) is None:
            return item
        holds = ("needed" if item.needs_user else "", _TURNS.get((uncorrected, item.assessment.need), ""))
        under = () if item.standing is Standing.MUTED else tuple(filter(None, holds))
        if under == before.under:
            return item
        self._add(
            before.row, **{name: (name in under) - (name in before.under) for name in (*under, *before.under)}
        )
        return replace(item, tallied=replace(before, under=under))

    def alerted(self, item: Item | None, now: Instant) -> None:
        source = (item.origin, item.author, item.place) if item else (no_app(), "", "")
        self._add(self._row_for(now, *source), alerts=1)

    def waited(self, wait: Wait) -> None:
        self._waits.put(wait.id, replace(wait, author=cut(wait.author, limits.NAME_LENGTH)))
        if len(self._waits) > limits.WAITS:
            self._waits.drop(next(iter(self._waits)))

    def still_waiting(self, asks: Iterable[str]) -> None:
        for ask in asks:
            self._waits.drop(ask)

    # Forgetting

    def erase(self, allowed: Callable[[Origin], Privacy | None]) -> bool:
        """Returns whether anything went."""
        rows, waits, edits = self._rows, self._waits, self._edits
        origins = {row.origin for row in rows.values()} | {wait.origin for wait in waits.values()}
        modes = {origin: allowed(origin) for origin in origins}
        rows.drop_where(lambda row: modes[row.origin] is Privacy.IGNORE)
        waits.drop_where(lambda wait: modes[wait.origin] in (Privacy.IGNORE, Privacy.COUNT))
        # One row an hour, since even the number of rows would tell how many people wrote.
        merged: dict[tuple[Instant, Origin], Tally] = {}
        for row in [row for row in rows.values() if modes[row.origin] is Privacy.COUNT and row.origin.app]:
            into = merged.get((row.at, row.origin)) or Tally(id=row.id, at=row.at, origin=row.origin)
            merged[row.at, row.origin] = replace(
                into, received=into.received + row.received, popups=into.popups + row.popups
            )
            if into.id != row.id:
                rows.drop(row.id)
        for row in merged.values():
            if not row.received:
                rows.drop(row.id)
            elif row != rows[row.id]:
                rows.put(row.id, row)
        return self._settle(edits)

    def forget_author(self, name: str, app: str | None) -> bool:
        """In one app, or in all. Their numbers stay with the app. Returns whether anything went."""
        edits, folded = self._edits, fold(name)
        for row in [row for row in self._rows.values() if app in (None, row.origin.app)]:
            # A group chat is often named after who is in it.
            is_author, is_in_place = (
                fold(row.author) == folded,
                folded in map(str.strip, fold(row.place).split(",")),
            )
            if is_author or is_in_place:
                self._rows.put(
                    row.id,
                    replace(
                        row, author="" if is_author else row.author, place="" if is_in_place else row.place
                    ),
                )
        self._waits.drop_where(lambda wait: app in (None, wait.origin.app) and fold(wait.author) == folded)
        return self._settle(edits)

    def age_out(self, now: Instant) -> Instant | None:
        """Returns when the next day's rows will go."""
        edits = self._edits
        self._rows.drop_where(lambda row: _expiry(row.at) <= now)
        self._waits.drop_where(lambda wait: _expiry(wait.at) <= now)
        self._settle(edits)
        times = [min(self._by_day) * limits.DAY] if self._rows else []
        return min(map(_expiry, (*times, *(wait.at for wait in self._waits.values()))), default=None)

    def pull_back(self, now: Instant) -> None:
        """What a wrong clock put in the future is counted for this hour."""
        edits, hour = self._edits, _hour_of(now // limits.MINUTE, self._config().zone)
        for row in [row for row in self._rows.values() if row.at > now]:
            self._rows.put(row.id, replace(row, at=hour))
        self._waits.drop_where(lambda wait: wait.at > now + limits.CLOCK_STEP)
        self._settle(edits)

    @property
    def _edits(self) -> int:
        return self._rows.edits + self._waits.edits

    def _settle(self, edits_before: int) -> bool:
        if has_changed := self._edits != edits_before:
            self._index_all()
        return has_changed
