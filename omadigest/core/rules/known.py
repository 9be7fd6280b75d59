"""The people and places that were really seen, which a rule can name."""

import re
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

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")
_ENDING = re.compile(r"(?<=...)(?:ing|ed|es|s|e|ions?)$")


def _stem(word: str) -> str:
    return re.sub(r"(.)\1$", r"\1", _ENDING.sub("", word.replace("-", "")))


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

    @cached_property
    def _words(self) -> dict[str, list[str]]:
        texts = (f"{item.title} {item.body}".casefold() for item in self.items)
        found: dict[str, list[str]] = {}
        for word in _commonest(word for text in texts for word in _WORD.findall(text)):
            found.setdefault(_stem(word), []).append(word)
        return found

    def forms(self, word: str) -> list[str]:
        """Those that notifications have had: "shipped" for "ships", and "Wi-Fi" for "wifi"."""
        return self._words.get(_stem(word.casefold()), [])

    def has(self, match: Match, unless: Match | None = None) -> bool:
        scope = Scope(match=match, unless=(unless,) if unless else ())
        return any(matches(scope, item, self.config) for item in reversed(self.items))


def _commonest(names: Iterable[str]) -> list[str]:
    return [name for name, _ in Counter(filter(str.strip, names)).most_common()]
