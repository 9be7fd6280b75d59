"""The retained items, and the indexes that keep work on them independent of their number."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from omadigest.core.groups.grouping import Groups
from omadigest.core.groups.story import Story, tell
from omadigest.core.inbox.meetings import Meetings
from omadigest.core.inbox.twins import Twins
from omadigest.core.records.assessment import IDLE
from omadigest.core.records.digest import Rest
from omadigest.core.records.item import Item, Standing
from omadigest.core.records.vocabulary import Source
from omadigest.core.state import Table

_RECORD_OVERHEAD = 400


def stored_size(item: Item) -> int:
    text = (item.title, item.body, item.heading, item.message, item.link, item.topic, item.subject)
    return _RECORD_OVERHEAD + len("".join((*text, *item.entities)).encode())


class Inbox:
    def __init__(self, items: Table[Item], dropped: Table[Rest]) -> None:
        self.items = items
        self.dropped = dropped
        """By app, the pending items that retention removed before any digest cited them."""
        self._start_over()
        for item in items.values():
            if item.group:
                self._groups.restore(item)
            self._index(item)

    def _start_over(self) -> None:
        self._groups = Groups()
        self.twins = Twins()
        self.meetings = Meetings()
        self.pending_meetings = Meetings()
        self.size = 0
        self.size_by_app: Counter[str] = Counter()
        self.count_by_app: Counter[str] = Counter()
        # Dicts serve as sets that keep their order.
        self.pending_by_app: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self.settled_by_app: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._pending_by_subject: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._stories: dict[str, Story] = {}
        self._stale: dict[str, None] = {}

    @property
    def pending_count(self) -> int:
        return sum(map(len, self.pending_by_app.values()))

    def pending(self) -> list[Item]:
        return [item for item in self.items.values() if item.standing is Standing.PENDING]

    def pending_in(self, subject: str) -> list[Item]:
        return self.items.among(self._pending_by_subject.get(subject, ()))

    def group_of(self, item: Item) -> list[Item]:
        return self.items.among(self._groups.members(item.group))

    def pending_in_group(self, item: Item) -> list[Item]:
        return [each for each in self.group_of(item) if each.standing is Standing.PENDING]

    def stories(self) -> dict[str, Story]:
        """The pending subjects that could call for a review or for the user. Idle ones are left out."""
        for subject in self._stale:
            items = self.pending_in(subject)
            story = tell(items) if items else None
            if story and (story.weight > IDLE or any(item.rule for item in items)):
                self._stories[subject] = story
            else:
                self._stories.pop(subject, None)
        self._stale = {}
        return self._stories

    def add(self, item: Item) -> Item:
        if item.intent is not None:
            placement = self._groups.place(item)
            item = replace(item, group=placement.group, subject=placement.subject)
            # A group's items share one subject, so its oldest tells whether that has changed.
            oldest = next(iter(self._groups.members(item.group)), item.id)
            if placement.absorbed or (oldest != item.id and self.items[oldest].subject != item.subject):
                self._bring_in_line(item)
        self.items.put(item.id, item)
        self._index(item)
        return item

    def _bring_in_line(self, newest: Item) -> None:
        for other in self.group_of(newest):
            if other.id != newest.id and (other.group, other.subject) != (newest.group, newest.subject):
                self.update(replace(other, group=newest.group, subject=newest.subject))

    def update(self, item: Item) -> Item:
        """For a change that leaves its entities, conversation and topic as they were."""
        self._unindex(self.items[item.id])
        self.items.put(item.id, item)
        self._index(item)
        return item

    def before(self, item: Item) -> list[Item]:
        """The last few of its conversation or topic."""
        return self.items.among(self._groups.before(item))

    def annotate(self, item: Item) -> Item:
        """For a change that no index goes by, such as of its assessment."""
        if item != self.items[item.id]:
            self.items.put(item.id, item)
            if item.group:
                self._stale[item.subject] = None
        return item

    def place_again(self, item: Item) -> Item:
        """For the newest item, once it is known which matter of its conversation it belongs to."""
        self.remove(item)
        return self.add(item)

    def reported(self, source: Source, keys: Iterable[str]) -> list[Item]:
        """The retained items that a source knows by these keys."""
        return self.items.among(self.twins.same_key(source, key) for key in keys)

    def remove(self, item: Item) -> None:
        self._unindex(self.items[item.id])
        if item.group:
            self._groups.remove(item)
        self.items.drop(item.id)

    def stand(self, items: Iterable[Item], standing: Standing) -> None:
        for item in items:
            if self.items[item.id].standing is not standing:
                moved = replace(self.items[item.id], standing=standing)
                self._unindex_standing(self.items[item.id])
                self.items.put(item.id, moved)
                self._index_standing(moved)

    def regroup(self, survivors: Iterable[Item]) -> None:
        """Groups only these, as if nothing else had ever arrived."""
        kept = list(survivors)
        for item_id in self.items.keys() - {item.id for item in kept}:
            self.items.drop(item_id)
        self._start_over()
        for item in kept:
            self.items.put(item.id, replace(item, group=None, subject=""))
        for item in kept:
            self.add(self.items[item.id])

    def _index(self, item: Item) -> None:
        size = stored_size(item)
        self.size += size
        self.size_by_app[item.app] += size
        self.count_by_app[item.app] += 1
        self.twins.add(item)
        self.meetings.add(item)
        self._index_standing(item)

    def _index_standing(self, item: Item) -> None:
        if item.standing is not Standing.PENDING:
            self.settled_by_app[item.app][item.id] = None
            return
        self.pending_meetings.add(item)
        self.pending_by_app[item.app][item.id] = None
        if item.group:
            self._pending_by_subject[item.subject][item.id] = None
            self._stale[item.subject] = None

    def _unindex(self, item: Item) -> None:
        size = stored_size(item)
        self.size -= size
        self.size_by_app[item.app] -= size
        self.count_by_app[item.app] -= 1
        if not self.count_by_app[item.app]:
            del self.count_by_app[item.app], self.size_by_app[item.app]
        self.twins.remove(item)
        self.meetings.remove(item)
        self._unindex_standing(item)

    def _unindex_standing(self, item: Item) -> None:
        if item.standing is not Standing.PENDING:
            _discard(self.settled_by_app, item.app, item.id)
            return
        self.pending_meetings.remove(item)
        _discard(self.pending_by_app, item.app, item.id)
        if item.group:
            _discard(self._pending_by_subject, item.subject, item.id)
            self._stale[item.subject] = None


def _discard(index: defaultdict[str, dict[str, None]], key: str, item_id: str) -> None:
    del index[key][item_id]
    if not index[key]:
        del index[key]
