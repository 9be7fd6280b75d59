"""Erasure. Whatever depends on erased text goes whole, since a paraphrase can still hold it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeAlias

from omadigest.core.entries.entries import Entries
from omadigest.core.groups.subjects import own_subject
from omadigest.core.ids import derive
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.intake.privacy import PrivacyPolicy
from omadigest.core.memory.episodes import Memory
from omadigest.core.memory.tallies import Tallies
from omadigest.core.people.directory import Directory
from omadigest.core.people.displaced import Displaced
from omadigest.core.records.base import Instant, record
from omadigest.core.records.digest import Digest, Entry, EntryEvent, EntryState, Rest
from omadigest.core.records.item import Item, Origin, Standing
from omadigest.core.records.vocabulary import Privacy
from omadigest.core.state import State

Allowance: TypeAlias = Callable[[Origin], Privacy | None]
"""How much of an origin may stay. None leaves it as it is."""


@record
class Erased:
    items: int = 0
    entries: int = 0
    episodes: int = 0
    watches: int = 0
    people: int = 0
    corrections: int = 0


def _loses_text(allowed: Allowance, origins: Iterable[Origin]) -> bool:
    return any(allowed(origin) in (Privacy.IGNORE, Privacy.COUNT) for origin in origins)


def _is_erased(allowed: Allowance, item: Item) -> bool:
    mode = allowed(item.origin)
    return mode is Privacy.IGNORE or (mode is Privacy.COUNT and item.privacy.keeps_text)


def foresee(state: State, allowed: Allowance) -> Erased:
    return Erased(
        items=sum(_is_erased(allowed, item) for item in state.items.values()),
        entries=sum(_loses_text(allowed, entry.origins) for entry in state.entries.values()),
        episodes=sum(_loses_text(allowed, episode.origins) for episode in state.episodes.values()),
        watches=sum(_loses_text(allowed, watch.origins) for watch in state.watches.values()),
        people=sum(_loses_text(allowed, person.origins) for person in state.people.values()),
        corrections=sum(_loses_text(allowed, [each.origin]) for each in state.corrections.values()),
    )


def notice_tightening(state: State, before: PrivacyPolicy, policy: PrivacyPolicy) -> None:
    """Asks for a wipe even if no record is left to erase: the log or a set-aside file may hold the text."""
    known, defaults = state.marks.progress.textless, before.profiles.defaults
    textless = tuple(
        derive("mode", app, mode) for app, mode in policy.explicit.items() if not mode.keeps_text
    )
    if textless != known:
        state.marks.advance(textless=textless)
    is_new_setting = known is not None and not set(textless) <= set(known)
    is_new_default = not before.unreadable and any(
        not mode.keeps_text and defaults.get(app) is not mode
        for app, mode in policy.profiles.defaults.items()
    )
    state.wipe |= is_new_setting or is_new_default


class Erasure:
    """It is handed all of the state, since it must reach every table."""

    def __init__(
        self,
        state: State,
        inbox: Inbox,
        memory: Memory,
        people: Directory,
        entries: Entries,
        tallies: Tallies,
        displaced: Displaced,
    ) -> None:
        self._state = state
        self._inbox = inbox
        self._memory = memory
        self._people = people
        self._entries = entries
        self._tallies = tallies
        self._displaced = displaced

    def erase(self, allowed: Allowance, now: Instant) -> Erased:
        """Sets `state.wipe` if anything went."""
        state = self._state
        erased = foresee(state, allowed)
        gone = {item.id for item in state.items.values() if _is_erased(allowed, item)}
        moved = self._erase_items(allowed, gone)

        def depends(origins: Iterable[Origin], sources: Iterable[str]) -> bool:
            return _loses_text(allowed, origins) or not moved.isdisjoint(sources)

        for entry in [entry for entry in state.entries.values() if depends(entry.origins, entry.sources)]:
            self._erase_entry(entry)
        for entry in [entry for entry in state.entries.values() if entry.closed_by in gone]:
            self._entries.move(entry, EntryEvent.CLOSER_ERASED, now)
        self._memory.forget(lambda episode: depends(episode.origins, episode.sources))
        state.watches.drop_where(lambda watch: depends(watch.origins, watch.sources))
        self._people.forget(lambda person: _loses_text(allowed, person.origins))
        state.corrections.drop_where(lambda correction: _loses_text(allowed, [correction.origin]))
        self._displaced.forget(lambda correction: _loses_text(allowed, [correction.origin]))
        state.decisions.drop_where(lambda decision: not gone.isdisjoint(decision.sources))
        state.dropped.drop_where(lambda row: any(allowed(origin) is Privacy.IGNORE for origin in row.origins))
        for alert in [alert for alert in state.alerts.values() if not gone.isdisjoint(alert.sources)]:
            state.alerts.put(alert.id, replace(alert, sources=()))
        digests_changed = [
            self._erase_from_digest(digest, allowed) for digest in list(state.digests.values())
        ]
        if self._tallies.erase(allowed) or erased != Erased() or any(digests_changed):
            state.wipe = True
            state.marks.advance(forgotten_at=now, heard_until=max(now, state.marks.progress.heard_until))
        return erased

    def _erase_items(self, allowed: Allowance, gone: set[str]) -> set[str]:
        """Returns the surviving items whose subject had come from an erased one."""
        inbox = self._inbox
        survivors = []
        for item in list(inbox.items.values()):
            mode = allowed(item.origin)
            if item.id not in gone:
                is_reclassed = mode is not None and item.privacy.keeps_text and mode is not item.privacy
                survivors.append(inbox.update(replace(item, privacy=mode)) if mode and is_reclassed else item)
            elif mode is Privacy.COUNT:
                survivors.append(_counted(item))
        if not gone:
            return set()
        inbox.regroup(survivors)
        return {
            item.id
            for item in survivors
            if own_subject(item)
            not in (own_subject(inbox.items[item.id]), item.conversation, item.topic, *item.entities)
            and not item.subject.startswith("item:")
        }

    def _erase_entry(self, entry: Entry) -> None:
        """What other apps asked of the user in it waits for the next digest again."""
        self._entries.drop(entry.id)
        if entry.state is EntryState.OPEN:
            survivors = [item for item in self._state.items.among(entry.sources) if item.privacy.keeps_text]
            self._inbox.stand(survivors, Standing.PENDING)

    def _erase_from_digest(self, digest: Digest, allowed: Allowance) -> bool:
        state = self._state
        sections = [
            replace(section, entries=kept)
            for section in digest.sections
            if (kept := tuple(entry for entry in section.entries if entry in state.entries))
        ]
        rest = [kept_row for row in digest.rest if (kept_row := _erase_from_rest(row, allowed))]
        kept_digest = replace(digest, sections=tuple(sections), rest=tuple(rest))
        if kept_digest == digest:
            return False
        if sections or rest:
            state.digests.put(digest.id, replace(kept_digest, conversation=""))
        else:
            state.digests.drop(digest.id)
            self._memory.forget(lambda episode: episode.digest == digest.id)
        return True


def _counted(item: Item) -> Item:
    return Item(
        id=item.id,
        at=item.at,
        last_at=item.at,
        origin=item.origin,
        privacy=Privacy.COUNT,
        urgency=item.urgency,
        standing=item.standing,
        repeats=item.repeats,
    )


def _erase_from_rest(row: Rest, allowed: Allowance) -> Rest | None:
    if any(allowed(origin) is Privacy.IGNORE for origin in row.origins):
        return None
    kept = tuple(snapshot for snapshot in row.snapshots if allowed(snapshot.origin) is not Privacy.COUNT)
    return replace(row, snapshots=kept)
