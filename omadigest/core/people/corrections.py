"""The user's corrections, and how far each carries over to what is like it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import field

from omadigest.api.errors import NotFoundError
from omadigest.core import limits
from omadigest.core.config import CurrentConfig
from omadigest.core.groups.quotes import quote
from omadigest.core.ids import fresh
from omadigest.core.people.wording import likeness, stems_of
from omadigest.core.records.assessment import Addressee, Writer
from omadigest.core.records.base import Instant, record
from omadigest.core.records.item import Item
from omadigest.core.records.people import Correction, Verdict
from omadigest.core.records.vocabulary import Intent
from omadigest.core.state import Table
from omadigest.core.wording import cut

OUTRIGHT = 100.0
"""In log-odds, as all pulls are: more than the learned reader can ever say."""
_NEARLY_THE_SAME = 0.6
_ALIKE = 0.35
_DIRECTIONS = {
    Verdict.NEEDS_ME: (1, 0),
    Verdict.NOT_FOR_ME: (-1, -1),
    Verdict.URGENT: (1, 1),
    Verdict.CAN_WAIT: (0, -1),
}
_SAID = {
    Verdict.NEEDS_ME: "needing you",
    Verdict.NOT_FOR_ME: "not for you",
    Verdict.URGENT: "urgent",
    Verdict.CAN_WAIT: "able to wait",
}


@record
class Pull:
    """What the corrections add to the odds that an item needs the user, and that it cannot wait."""

    need: float = 0
    alert: float = 0
    because: tuple[str, ...] = field(default=(), repr=False)
    corrections: tuple[str, ...] = ()


@record
class _Bearing:
    correction: Correction
    strength: float
    what: str = field(repr=False)


def _is_to_me(item: Item) -> bool:
    return item.facts.direct or (bool(item.conversation) and item.facts.addressee is Addressee.ME)


def _bearing(correction: Correction, item: Item, words: frozenset[str]) -> _Bearing | None:
    def bears(strength: float, what: str) -> _Bearing:
        return _Bearing(correction=correction, strength=strength, what=what)

    if item.id in correction.items:
        return bears(OUTRIGHT, "")
    alike, same_app = likeness(correction.words, words), correction.origin.app == item.app
    same_author = same_app and correction.author == item.author
    same_place = same_app and bool(item.place) and correction.place == item.place
    source = f"from {item.place if same_place else item.author or item.origin.label}"
    if _is_to_me(item) and item.facts.writer is Writer.PERSON:
        # People write about many things, so it takes several corrections to outweigh a clear ask.
        if not correction.to_me:
            return None
        if alike >= _NEARLY_THE_SAME:
            return bears(3.0 if same_author else 1.5, "like it")
        return bears(0.4 + 2 * alike, f"from {item.author}") if same_author else None
    if same_place and correction.to_me != _is_to_me(item):
        return None
    if alike >= _ALIKE and (same_author or same_place):
        return bears(7.0, f"like it {source}")
    if alike >= _NEARLY_THE_SAME:
        return bears(5.0, "like it")
    is_machine = item.facts.writer is not Writer.PERSON
    if not (same_author or same_place):
        is_kin = same_app and is_machine and correction.by_machine and not item.place
        return bears(0.3 + 2 * alike, f"of the automated ones in {item.origin.label}") if is_kin else None
    # A room has many subjects and a service a few, so the same kind of message counts for more.
    strength = 1.0 * same_place + (2.0 if is_machine else 0.9) * same_author
    is_same_kind = correction.intent is item.intent and item.intent is not Intent.UPDATE
    return bears(strength * (2 if is_same_kind else 1) + 3 * alike, source)


def _total(bearings: Sequence[_Bearing], question: int) -> float:
    """The user's last word on the item itself stands alone."""
    pulls = [(each.strength, _DIRECTIONS[each.correction.verdict][question]) for each in bearings]
    outright = [sign * strength for strength, sign in pulls if strength == OUTRIGHT and sign]
    return (
        outright[-1] if outright else sum(sign * strength for strength, sign in pulls if strength < OUTRIGHT)
    )


class Corrections:
    def __init__(self, table: Table[Correction], config: CurrentConfig) -> None:
        self.table = table
        self._config = config

    def add(self, items: Sequence[Item], lead: Item, verdict: Verdict, now: Instant) -> Correction:
        """It takes the place of an earlier word on the same items. Past the limit, the oldest goes."""
        ids = tuple(item.id for item in items[-limits.GROUP_ITEMS :])
        self.table.drop_where(lambda earlier: set(earlier.items) <= set(ids) and _overrules(verdict, earlier))
        if len(self.table) >= limits.CORRECTIONS:
            self.table.drop(next(iter(self.table)))
        correction = Correction(
            id=fresh(self.table, "correction", lead.id, verdict),
            at=now,
            verdict=verdict,
            items=ids,
            origin=lead.origin,
            author=lead.author,
            place=lead.place,
            intent=lead.intent,
            to_me=_is_to_me(lead),
            by_machine=lead.facts.writer is not Writer.PERSON,
            words=stems_of(lead, self._config().languages),
            quote=quote(lead)[0],
        )
        self.table.put(correction.id, correction)
        return correction

    def delete(self, correction_id: str) -> None:
        if correction_id not in self.table:
            raise NotFoundError(
                f"There is no correction {cut(correction_id, 40)}. `omadigest corrections` lists them."
            )
        self.table.drop(correction_id)

    def pull_on(self, item: Item) -> Pull:
        if not self.table:
            return Pull()
        words = stems_of(item, self._config().languages)
        bearings = [bearing for each in self.table.values() if (bearing := _bearing(each, item, words))]
        told = Counter((each.what, each.correction.verdict) for each in bearings)
        return Pull(
            need=_total(bearings, 0),
            alert=_total(bearings, 1),
            because=tuple(
                f"you marked {f'{count} {what}' if what else 'it'} as {_SAID[verdict]}"
                for (what, verdict), count in told.most_common(2)
            ),
            corrections=tuple(each.correction.id for each in bearings),
        )


def _overrules(verdict: Verdict, earlier: Correction) -> bool:
    """ "Needs me" and "can wait" go well together."""
    return {verdict, earlier.verdict} != {Verdict.NEEDS_ME, Verdict.CAN_WAIT}
