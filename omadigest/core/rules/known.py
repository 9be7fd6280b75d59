"""The people and places that were really seen, which a rule can name."""

from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cached_property

from omadigest.core.config import Config
from omadigest.core.records.item import Item
from omadigest.core.records.rule import Match, Scope
from omadigest.core.rules.apps import Apps
from omadigest.core.rules.conditions import name_words
from omadigest.core.rules.matching import matches


def _key(name: str) -> str:
    return " ".join(name_words(name))


class Known:
    def __init__(self, config: Config, items: Sequence[Item], people: Iterable[str] = ()) -> None:
        """`people` may have written before the oldest item."""
        self.config = config
        self.items = items
        self.apps = Apps(config, (item.origin for item in items))
        self.people = _commonest([*(item.author for item in items), *people])
        self.places = _commonest(item.place for item in items)
        self._places = {_key(place): place for place in reversed(self.places)}

    @cached_property
    def _people(self) -> dict[str, tuple[str, ...]]:
        """By whole name, first name and, if only one has it, last name."""
        last_names = Counter(name_words(name)[-1] for name in self.people)
        found: dict[str, tuple[str, ...]] = {}
        for name in self.people:
            words = name_words(name)
            for key in {_key(name), words[0], *words[-1:] * (last_names[words[-1]] == 1)}:
                found[key] = (*found.get(key, ()), name)
        return found

    def called(self, name: str) -> tuple[str, ...]:
        return self._people.get(_key(name), ())

    def place(self, name: str) -> str | None:
        return self._places.get(_key(name))

    @property
    def spellings(self) -> list[str]:
        return [*self._people, *self._places, *self.apps.spellings]

    def near(self, name: str) -> str | None:
        """What a name that nothing has may have been meant for."""
        alike = [each for each in self.spellings if each[:1] == _key(name)[:1]]
        close = get_close_matches(_key(name), alike, n=1, cutoff=0.74)
        if not close or close[0] == _key(name):
            return None
        app = self.apps.known(close[0])
        return self.apps.label(app) if app else self.place(close[0]) or self.called(close[0])[0]

    def has(self, match: Match, unless: Match | None = None) -> bool:
        scope = Scope(match=match, unless=(unless,) if unless else ())
        return any(matches(scope, item, self.config) for item in reversed(self.items))


def _commonest(names: Iterable[str]) -> list[str]:
    return [name for name, _ in Counter(filter(str.strip, names)).most_common()]
