"""Finds the group that already tells of a thing."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from omadigest.core.groups.sameness import Likeness, are_numbered_apart, match
from omadigest.core.records.item import Stage, Thing, ThingKind

# For each word or number, which keeps a flood linear.
_LOOKED_BACK = 24


def _keys(thing: Thing) -> Iterator[str]:
    for word in {thing.number, *thing.name[:4], *([] if thing.name else thing.more)} - {""}:
        yield f"{thing.kind} {word}"
    yield f"{thing.kind} by {thing.service}"


@dataclass
class Things:
    _things: dict[str, tuple[int, Thing]] = field(default_factory=dict, repr=False)
    """By item, each with its place in the order of arrival."""
    _holders: defaultdict[str, dict[str, None]] = field(default_factory=lambda: defaultdict(dict), repr=False)

    def add(self, item_id: str, thing: Thing) -> None:
        latest = next(reversed(self._things.values()))[0] if self._things else 0
        self._things[item_id] = latest + 1, thing
        for key in _keys(thing):
            self._holders[key][item_id] = None

    def remove(self, item_id: str) -> None:
        known = self._things.pop(item_id, None)
        for key in _keys(known[1]) if known else ():
            del self._holders[key][item_id]
            if not self._holders[key]:
                del self._holders[key]

    def any_among(self, item_ids: Iterable[str]) -> bool:
        return any(item_id in self._things for item_id in item_ids)

    def group_for(self, thing: Thing, group_of: Callable[[str], str]) -> str | None:
        """The latest of the best matches. Part of a title that fits two live things names neither."""
        near = {
            item_id
            for key in _keys(thing)
            for item_id in islice(reversed(self._holders.get(key, {})), _LOOKED_BACK)
        }
        told: defaultdict[str, list[Thing]] = defaultdict(list)
        for item_id in sorted(near, key=lambda item_id: -self._things[item_id][0]):
            told[group_of(item_id)].append(self._things[item_id][1])
        fits = {
            group: max(match(thing, other) for other in others)
            for group, others in told.items()
            if not any(are_numbered_apart(thing, other) for other in others)
        }
        best = max(fits.values(), default=Likeness.NONE)
        found = [group for group, fit in fits.items() if fit and fit is best]
        live = [group for group in found if told[group][0].stage is not Stage.ENDED]
        if live[1:] and (best < Likeness.TITLE or thing.kind is ThingKind.CHANGE):
            return None
        return next(iter(live or found), None)
