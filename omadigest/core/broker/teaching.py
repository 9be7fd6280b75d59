"""What the user teaches: corrections, and how each person is treated. Either takes effect at once."""

from collections.abc import Sequence
from dataclasses import replace

from omadigest.api.errors import BadInputError, NotFoundError
from omadigest.core.assess.assessor import Assessor
from omadigest.core.config import CurrentConfig
from omadigest.core.entries.entries import Entries
from omadigest.core.entries.following import Following
from omadigest.core.groups.story import tell
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.memory.tallies import Tallies
from omadigest.core.people.corrections import Corrections
from omadigest.core.people.directory import Directory, person_id
from omadigest.core.people.displaced import Displaced
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import Entry, EntryEvent, EntryState, Snapshot
from omadigest.core.records.item import Item, Standing
from omadigest.core.records.people import Correction, Tier, Verdict
from omadigest.core.records.rule import RuleAction
from omadigest.core.records.vocabulary import Privacy
from omadigest.core.rules.rulebook import Rulebook
from omadigest.core.state import Table
from omadigest.core.text.tokens import fold
from omadigest.core.wording import cut

_RAISING = (Verdict.NEEDS_ME, Verdict.URGENT)


def _remnant(snapshot: Snapshot) -> Item:
    """Enough of an item that has aged out to learn its wording from."""
    return Item(
        id=snapshot.id,
        at=snapshot.at,
        last_at=snapshot.at,
        origin=snapshot.origin,
        privacy=Privacy.LOCAL,
        message=snapshot.body or snapshot.title,
    )


def _names(correction: Correction, name: str, app: str | None) -> bool:
    """In one app, or in any. A group chat is often named after who is in it."""
    named = (fold(correction.author), *map(str.strip, fold(correction.place).split(",")))
    return app in (None, correction.origin.app) and fold(name) in named


class Teaching:
    def __init__(
        self,
        config: CurrentConfig,
        inbox: Inbox,
        rulebook: Rulebook,
        people: Directory,
        corrections: Corrections,
        assessor: Assessor,
        entries: Entries,
        following: Following,
        tallies: Tallies,
        displaced: Displaced,
    ) -> None:
        self._config = config
        self._inbox = inbox
        self._rulebook = rulebook
        self._people = people
        self._corrections = corrections
        self._assessor = assessor
        self._entries = entries
        self._following = following
        self._tallies = tallies
        self._displaced = displaced

    def correct(self, ids: Sequence[str], verdict: Verdict, now: Instant) -> list[Correction]:
        """Takes entries' ids or items'. All are found first, since one correction may close the next."""
        meant = [self._meant(each, verdict, now) for each in dict.fromkeys(ids)]
        return [self._correct(entry, items, verdict, now) for entry, items in meant]

    def _correct(self, entry: Entry | None, items: list[Item], verdict: Verdict, now: Instant) -> Correction:
        lead = max(reversed(items), key=lambda item: item.assessment.score)
        before = list(self._corrections.table.values())
        correction = self._corrections.add(items, lead, verdict, now)
        self._displaced.note(correction, before)
        if verdict in _RAISING:
            self._people.acted_on(items)
        self._following.reassessed(self._judge_by_corrections(before) | set(correction.items), now)
        stored = entry and self._entries.table.get(entry.id)
        retained = self._inbox.items.among(correction.items)
        if verdict in _RAISING and stored:
            if stored.state is not EntryState.OPEN:
                self._following.needed(stored, retained or items, now)
        elif verdict in _RAISING:
            self._inbox.stand(retained, Standing.PENDING)
        elif verdict is Verdict.NOT_FOR_ME and stored and not retained:
            self._entries.move(replace(stored, needs_you=False), EntryEvent.NOT_NEEDED, now)
        return correction

    def _meant(self, some_id: str, verdict: Verdict, now: Instant) -> tuple[Entry | None, list[Item]]:
        item = self._inbox.items.get(some_id)
        if item is None:
            entry: Entry | None = self._entries.find(some_id, now)
        elif item.intent is None:
            raise BadInputError(f"{item.origin.label} is only counted, so there is no text to learn from.")
        elif (
            verdict in _RAISING
            and (rule := self._rulebook.rule_of(item))
            and rule.action is RuleAction.IGNORE
        ):
            raise BadInputError(
                f"Your rule “{rule.name}” mutes it, and outranks a correction. Change the rule."
            )
        else:
            entry = self._entries.holding(item.id, now)
        # To turn down any line of an entry is to turn down what the entry asks.
        if item and (entry is None or not entry.asks or verdict in _RAISING or item.id in entry.asks):
            return entry, [item]
        assert entry is not None
        items = self._inbox.items.among(entry.asks or entry.sources)
        if items and not entry.asks:
            items = [tell(items).lead]
        return entry, items or [_remnant(entry.snapshots[-1])]

    def delete(self, correction_id: str | None, now: Instant) -> None:
        """None deletes them all."""
        before = list(self._corrections.table.values())
        if correction_id is None:
            self._corrections.table.clear()
        else:
            self._corrections.delete(correction_id)
        self._displaced.forget(lambda each: correction_id in (None, each.id))
        self._following.reassessed(self._judge_by_corrections(before), now)

    def take_back(self, correction_ids: Sequence[str], now: Instant) -> list[Entry]:
        before = list(self._corrections.table.values())
        corrections = self._corrections.table.among(correction_ids)
        for correction in reversed(corrections):
            self._corrections.delete(correction.id)
            self._displaced.put_back(correction.id)
        self._following.reassessed(self._judge_by_corrections(before), now)
        return list(filter(None, (self._entries.holding(each.items[0], now) for each in corrections)))

    def set_tier(self, name: str, tier: Tier, now: Instant) -> None:
        before = self._tiers()
        self._people.set_tier(name, tier, now)
        self._following.reassessed(self._judge_by_tiers(before), now)

    def forget_person(self, name: str, now: Instant) -> None:
        before, people = self._tiers(), self._people.named(name)
        ids = {person.id for person in people}
        # The report may still name a stranger whom the directory had no room for.
        authors = {
            (each.name, origin.app if each.id == name else None) for each in people for origin in each.origins
        }
        authors = authors or {(name, None)}
        counted = [self._tallies.forget_author(*each) for each in authors]

        def is_theirs(correction: Correction) -> bool:
            return any(_names(correction, *each) for each in authors)

        corrections = list(self._corrections.table.values())
        self._corrections.table.drop_where(is_theirs)
        self._displaced.forget(is_theirs)
        had_some = any(counted) or any(map(is_theirs, corrections))
        if not self._people.forget(lambda person: person.id in ids) and not had_some:
            raise NotFoundError(f"Nobody is called “{cut(name, 40)}”. `omadigest people` lists them.")
        changed = self._judge_by_tiers(before) | self._judge_by_corrections(corrections)
        self._following.reassessed(changed, now)

    def take_effect(self, now: Instant) -> None:
        self._following.reassessed(self._assessor.judge_again(lambda _: True), now)

    def _judge_by_corrections(self, before: Sequence[Correction]) -> set[str]:
        """Only what those that came or went bear on. To compare every item with them all takes seconds."""
        table, added = self._corrections.table, Table(Correction)
        kept = {each.id for each in before if table.get(each.id) is each}
        gone = {each.id for each in before} - kept
        added.load((each.id, each) for each in table.values() if each.id not in kept)
        new = Corrections(added, self._config)
        return self._assessor.judge_again(
            lambda item: bool(gone.intersection(item.assessment.corrections) or new.pull_on(item).corrections)
        )

    def _tiers(self) -> set[tuple[str, Tier]]:
        return {(each.id, each.tier) for each in self._people.table.values() if each.tier is not Tier.NORMAL}

    def _judge_by_tiers(self, before: set[tuple[str, Tier]]) -> set[str]:
        moved = {key for key, _ in before ^ self._tiers()}
        return self._assessor.judge_again(lambda item: person_id(item.app, item.author) in moved)
