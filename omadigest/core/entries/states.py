"""An entry's states, and the events that move it. A pair that is not listed changes nothing."""

from collections.abc import Mapping
from dataclasses import replace

from omadigest.core.groups.story import Story
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import Entry, EntryEvent, EntryState

_BY_THE_USER = {
    EntryEvent.MARKED_DONE: EntryState.DONE,
    EntryEvent.SNOOZED: EntryState.OPEN,
    EntryEvent.NEEDED: EntryState.OPEN,
    EntryEvent.REOPENED: EntryState.OPEN,
}

TRANSITIONS: Mapping[EntryState, Mapping[EntryEvent, EntryState]] = {
    EntryState.NOTED: _BY_THE_USER,
    EntryState.OPEN: {
        **_BY_THE_USER,
        EntryEvent.NOT_NEEDED: EntryState.NOTED,
        EntryEvent.READ: EntryState.RESOLVED,
        EntryEvent.REPLIED: EntryState.RESOLVED,
        EntryEvent.READ_ELSEWHERE: EntryState.RESOLVED,
        EntryEvent.ANSWERED: EntryState.RESOLVED,
        EntryEvent.RETOLD: EntryState.SUPERSEDED,
        EntryEvent.EVENT_PASSED: EntryState.OVER,
        EntryEvent.TIMED_OUT: EntryState.EXPIRED,
        EntryEvent.MUTED: EntryState.MUTED,
    },
    EntryState.DONE: {
        **_BY_THE_USER,
        EntryEvent.UNDONE_IDLE: EntryState.NOTED,
        EntryEvent.CAME_AGAIN: EntryState.OPEN,
    },
    EntryState.RESOLVED: {
        **_BY_THE_USER,
        EntryEvent.CLOSER_ERASED: EntryState.OPEN,
        EntryEvent.CAME_AGAIN: EntryState.OPEN,
    },
    EntryState.SUPERSEDED: {**_BY_THE_USER, EntryEvent.CLOSER_ERASED: EntryState.OPEN},
    EntryState.MUTED: {**_BY_THE_USER, EntryEvent.UNMUTED: EntryState.OPEN},
    EntryState.OVER: {**_BY_THE_USER, EntryEvent.CLOCK_CORRECTED: EntryState.OPEN},
    EntryState.EXPIRED: {**_BY_THE_USER, EntryEvent.CLOCK_CORRECTED: EntryState.OPEN},
}

HANDLED = frozenset(
    {EntryState.DONE, EntryState.RESOLVED, EntryState.OVER, EntryState.EXPIRED, EntryState.MUTED}
)


def first_state(story: Story, *, needs_you: bool) -> EntryState:
    if needs_you:
        return EntryState.OPEN
    return EntryState.RESOLVED if story.resolved and not story.asks else EntryState.NOTED


def moved(entry: Entry, event: EntryEvent, now: Instant) -> Entry:
    state = TRANSITIONS[entry.state].get(event)
    if state is None:
        return entry
    if state is not EntryState.OPEN:
        return replace(entry, state=state, closed_at=now, closed_as=event, snoozed_until=None)
    # Its event may have passed meanwhile, which must not close it again at once.
    over_at = entry.over_at if (entry.over_at or 0) > (entry.snoozed_until or now) else None
    asks = entry.asks or entry.sources[-1:]
    return replace(
        entry, state=state, asks=asks, over_at=over_at, closed_at=None, closed_as=None, closed_by=None
    )
