"""Which items belong together. A wrong merge is worse than a missed one.

An item is found again by its keys: thing, entities, conversation and topic. Each key remembers the items that
have it, so removing an item leaves nothing of it behind.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from omadigest.core import limits
from omadigest.core.groups.subjects import matter_subject, thing_subject
from omadigest.core.groups.things import Things
from omadigest.core.ids import fresh
from omadigest.core.records.base import Instant, record
from omadigest.core.records.item import Item, Stage, ThingKind
from omadigest.core.text.links import page_key

# A message that names this many things of one kind is a list, and is about none of them.
_LIST = 3
_LOOKED_BACK = 8
_LINK = "url"
# Their neighbours share a room, a title and a dashboard's link with them.
_KEPT_APART = (ThingKind.INCIDENT, ThingKind.BUILD, ThingKind.PAYMENT)
# No title has two spaces in a row once it is part of a key.
_SENDER = "  from "


@record
class Placement:
    group: str | None
    subject: str = field(repr=False)
    absorbed: tuple[str, ...] = ()
    """Groups that were merged into this one. Their items now have this group and subject."""


@dataclass(slots=True)
class _Member:
    group: str
    at: Instant
    keys: tuple[str, ...]
    subject: str
    entity: str
    """The first of its own entities that it is about, if any."""


class Groups:
    def __init__(self) -> None:
        self._members: dict[str, _Member] = {}
        self._groups: dict[str, dict[str, _Member]] = {}
        self._holders: dict[str, dict[str, _Member]] = {}
        self._things = Things()

    def place(self, item: Item) -> Placement:
        self.remove(item)
        if item.noise or not item.privacy.keeps_text:
            return Placement(group=None, subject="")
        anchors = self._anchors(item) if item.entities else []
        related = self._related(item, anchors)
        if not related:
            group, subject = self._new_id(item), self._new_subject(item, anchors)
        elif len(self._groups[related[0]]) >= limits.GROUP_ITEMS:
            group, subject = self._new_id(item), self._subject(related[0])
        else:
            group, subject = related[0], ""
        absorbed = tuple(other for other in related[1:] if not subject and self._absorb(group, other))
        self._add(item, group, subject or (anchors[0] if anchors else self._subject(group)), anchors)
        return Placement(group=group, subject=self._subject(group), absorbed=absorbed)

    def restore(self, item: Item) -> None:
        """Take back a stored item. Call it oldest first."""
        self.remove(item)
        if item.group is not None:
            self._add(item, item.group, item.subject, self._anchors(item))

    def remove(self, item: Item) -> None:
        member = self._members.pop(item.id, None)
        if member is None:
            return
        self._things.remove(item.id)
        for index, key in ((self._groups, member.group), *((self._holders, key) for key in member.keys)):
            del index[key][item.id]
            if not index[key]:
                del index[key]

    def members(self, group: str | None) -> Iterable[str]:
        """The ids of its items, in the order in which they joined."""
        return self._groups.get(group or "", ())

    def before(self, item: Item) -> list[str]:
        """The ids of the last few items of its conversation or topic that came before it, oldest first."""
        holders = self._holders.get(page_key(item.conversation or item.topic), {})
        latest = islice(reversed(holders.items()), _LOOKED_BACK)
        return [key for key, member in latest if key != item.id and member.at <= item.last_at][::-1]

    def _latest(self, key: str) -> _Member | None:
        holders = self._holders.get(page_key(key))
        return next(reversed(holders.values())) if holders else None

    def _related(self, item: Item, anchors: list[str]) -> list[str]:
        usual = self._by_entity(item, anchors) if item.entities else self._by_thread(item)
        thing = item.thing
        if thing is None:
            return usual
        if repeated := self._members.get(item.repeat_of):
            return [repeated.group]
        if thing.kind is ThingKind.CHANGE and usual and anchors:
            return usual
        if group := self._things.group_for(thing, lambda item_id: self._members[item_id].group):
            return [group]
        if thing.kind not in _KEPT_APART:
            return usual
        # A recovery may be of what a person reported, and a ticket is the incident's own.
        may_join = thing.stage is Stage.ENDED or any(_kind(anchor) != _LINK for anchor in anchors)
        return [group for group in usual if may_join and not self._things.any_among(self._groups[group])]

    def _new_subject(self, item: Item, anchors: list[str]) -> str:
        is_named = item.thing is not None and item.thing.kind in _KEPT_APART
        if is_named and not (anchors and _kind(anchors[0]) != _LINK and not self._latest(anchors[0])):
            return thing_subject(item)
        if item.opens_matter and not anchors:
            return matter_subject(item)
        return anchors[0] if anchors else item.conversation or item.topic or f"item:{item.id}"

    def _anchors(self, item: Item) -> list[str]:
        """The entities that an item is about: one of each kind, a known one if it can be, and links last.

        So "PAY-2 is blocked by PAY-1" joins one ticket's group, and does not tie the two together.
        """
        by_kind: dict[str, list[str]] = {}
        for entity in sorted(item.entities, key=lambda entity: _kind(entity) == _LINK):
            by_kind.setdefault(_kind(entity), []).append(entity)
        return [
            next((entity for entity in named if self._latest(entity)), named[0])
            for named in by_kind.values()
            if len(named) < _LIST
        ]

    def _by_entity(self, item: Item, anchors: list[str]) -> list[str]:
        """The groups that the item ties together: at most one for each kind of entity."""
        by_kind: dict[str, str] = {}
        has_key = any(_kind(anchor) != _LINK for anchor in anchors)
        for anchor in anchors:
            if holder := self._latest(anchor):
                kind = self._entity_kind(holder.group)
                # Many tickets link to one dashboard or footer, so a link never ties two of them.
                if not (has_key and _kind(anchor) == _LINK and kind != _LINK):
                    by_kind.setdefault(kind, holder.group)
        if by_kind:
            return list(by_kind.values())
        namesake = self._latest(item.topic)
        if anchors and namesake and _of_anyone(self._subject(namesake.group)) == _of_anyone(item.topic):
            return [namesake.group]
        return []

    def _by_thread(self, item: Item) -> list[str]:
        if repeated := self._members.get(item.repeat_of):
            return [repeated.group]
        followed = self._members.get(item.facts.follows)
        if item.conversation and followed and item.conversation in followed.keys:
            return [followed.group]
        if item.opens_matter:
            return []
        previous = self._latest(item.conversation or item.topic)
        if previous is None or (item.conversation and abs(item.at - previous.at) > limits.CONVERSATION_GAP):
            return []
        return [previous.group]

    def _subject(self, group: str) -> str:
        members = self._groups[group].values()
        oldest = next(iter(members))
        if _kind(oldest.subject) != "topic":
            return oldest.subject
        return next((member.entity for member in members if member.entity), oldest.subject)

    def _entity_kind(self, group: str) -> str:
        """The kind of the first entity in the group that is more than a link."""
        kinds = (_kind(member.entity) for member in self._groups[group].values() if member.entity)
        return next((kind for kind in kinds if kind != _LINK), _LINK)

    def _new_id(self, item: Item) -> str:
        # An item that is placed anew may have left others in the group that it began.
        return fresh(self._groups, "group", item.id, 0)

    def _absorb(self, group: str, other: str) -> bool:
        if len(self._groups[group]) + len(self._groups[other]) >= limits.GROUP_ITEMS:
            return False
        for item_id, member in self._groups.pop(other).items():
            member.group = group
            self._groups[group][item_id] = member
        return True

    def _add(self, item: Item, group: str, subject: str, anchors: list[str]) -> None:
        keys = tuple(
            dict.fromkeys(
                filter(None, (*map(page_key, anchors), item.conversation, item.topic, _of_anyone(item.topic)))
            )
        )
        entity = anchors[0] if anchors else ""
        member = _Member(group=group, at=item.last_at, keys=keys, subject=subject, entity=entity)
        self._members[item.id] = member
        if item.thing:
            self._things.add(item.id, item.thing)
        self._groups.setdefault(group, {})[item.id] = member
        for key in keys:
            self._holders.setdefault(key, {})[item.id] = member


def of_sender(topic: str, sender: str) -> str:
    """A topic that finds only this sender's items, though the plain topic finds them too."""
    return f"{topic}{_SENDER}{sender.casefold()}"


def _of_anyone(topic: str) -> str:
    return topic.partition(_SENDER)[0]


def _kind(key: str) -> str:
    return key.partition(":")[0]
