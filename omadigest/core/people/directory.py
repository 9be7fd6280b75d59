"""Who writes, and how the user wants them treated."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace

from omadigest.api.errors import BadInputError
from omadigest.core import limits
from omadigest.core.ids import derive
from omadigest.core.records.assessment import Writer
from omadigest.core.records.base import Instant
from omadigest.core.records.item import Item
from omadigest.core.records.people import Person, Tier
from omadigest.core.state import Table
from omadigest.core.text.tokens import fold, split
from omadigest.core.wording import cut, listed


def person_id(app: str, name: str) -> str:
    return derive("person", app, fold(name))


def _is_called(whole: str, name: str) -> bool:
    """ "Mira" fits "Mira Okafor", but not "Miranda"."""
    return f"{fold(whole)} ".startswith(f"{fold(name)} ")


def _first_name(name: str) -> str:
    return "".join(split(fold(name))[:1])


class Directory:
    def __init__(self, table: Table[Person]) -> None:
        self.table = table
        self._first_names = Counter(_first_name(person.name) for person in table.values())

    def author_of(self, item: Item) -> Person | None:
        return self.table.get(person_id(item.app, item.author)) if item.author else None

    def is_known(self, item: Item) -> bool:
        """Whom the user has marked is known from their first message on."""
        if person := self.author_of(item):
            return person.is_known
        return any(each.is_known for each in self._expected(item.author))

    def _expected(self, name: str) -> list[Person]:
        """Those who were marked under this name before anybody had written under it."""
        if not self.has_first_name(_first_name(name)):
            return []
        return [each for each in self.table.values() if not each.origins and _is_called(name, each.name)]

    def has_first_name(self, word: str) -> bool:
        return self._first_names[word] > 0

    def namesakes(self, item: Item) -> int:
        """How many others have its author's first name, such as the same colleague in another app."""
        return self._first_names[_first_name(item.author)] - (self.author_of(item) is not None)

    def note(self, item: Item) -> None:
        """Counts a message for its author."""
        if not item.author:
            return
        person = self.author_of(item) or self._welcome(item)
        origins = tuple(dict.fromkeys((*person.origins, item.origin)))
        last_at = max(person.last_at, item.last_at)
        automated = item.facts.writer is not Writer.PERSON and (person.automated or not person.messages)
        self.table.put(
            person.id,
            replace(
                person, origins=origins, last_at=last_at, automated=automated, messages=person.messages + 1
            ),
        )

    def _welcome(self, item: Item) -> Person:
        name = cut(item.author, limits.NAME_LENGTH)
        person = Person(
            id=person_id(item.app, item.author), name=name, origins=(), first_at=item.at, last_at=item.at
        )
        for expected in self._expected(name):
            self._drop(expected)
            person = replace(person, tier=expected.tier)
        self._make_room()
        self._first_names[_first_name(name)] += 1
        return person

    def _make_room(self) -> None:
        """Strangers go first, so that a flood of them pushes out nobody whom the user knows."""
        if len(self.table) >= limits.PEOPLE:
            self._drop(
                min(
                    self.table.values(),
                    key=lambda each: (each.tier is not Tier.NORMAL, each.acted_on, each.last_at),
                )
            )

    def acted_on(self, items: Iterable[Item]) -> None:
        for item in items:
            if (person := self.author_of(item)) and not person.acted_on:
                self.table.put(person.id, replace(person, acted_on=True))

    def named(self, name: str) -> list[Person]:
        """Takes an id, a whole name, or the start of one if only one name has it."""
        if person := self.table.get(name):
            return [person]
        found = [person for person in self.table.values() if _is_called(person.name, name)]
        found = [person for person in found if fold(person.name) == fold(name)] or found
        names = {fold(person.name): person.name for person in found}
        if len(names) > 1:
            raise BadInputError(f"That could be {listed(sorted(names.values()))}. Give the whole name.")
        return found

    def set_tier(self, name: str, tier: Tier, now: Instant) -> None:
        """Holds in every app where that name has written. For a new name, it waits for the first message."""
        name = " ".join(name.split())
        if not 0 < len(name) <= limits.NAME_LENGTH:
            raise BadInputError(f"Name a person, in at most {limits.NAME_LENGTH} characters.")
        people = self.named(name)
        if not people:
            self._make_room()
            self._first_names[_first_name(name)] += 1
            people = [Person(id=person_id("", name), name=name, origins=(), first_at=now, last_at=now)]
        for person in people:
            self.table.put(person.id, replace(person, tier=tier))

    def forget(self, doomed: Callable[[Person], bool]) -> int:
        people = [person for person in self.table.values() if doomed(person)]
        for person in people:
            self._drop(person)
        return len(people)

    def _drop(self, person: Person) -> None:
        self.table.drop(person.id)
        first_name = _first_name(person.name)
        self._first_names[first_name] -= 1
        if self._first_names[first_name] <= 0:
            del self._first_names[first_name]

    def age_out(self, now: Instant) -> Instant | None:
        """Whom the user has marked stays. Returns when the next of the others will go."""
        self.forget(lambda person: person.tier is Tier.NORMAL and person.last_at + limits.PERSON_AGE <= now)
        unmarked = (person for person in self.table.values() if person.tier is Tier.NORMAL)
        return min((person.last_at + limits.PERSON_AGE for person in unmarked), default=None)
