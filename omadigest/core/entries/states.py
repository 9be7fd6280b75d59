"""An entry's states, and the events that move it. A pair that is not listed changes nothing."""

from collections.abc import Mapping
from dataclasses import replace
from enum import Enum, auto

from omadigest.core.records.digest import Entry, EntryState


class EntryEvent(Enum):
    MARKED_DONE = auto()
    UNDONE = auto()
    UNDONE_IDLE = auto()  # of an entry that never needed the user
    SNOOZED = auto()
    ANSWERED = auto()  # a later item resolved all its asks, or their source withdrew them
    RETOLD = auto()  # a newer entry or item tells the same story
    EVENT_PASSED = auto()
    TIMED_OUT = auto()
    CLOSER_ERASED = auto()  # the item that closed it is gone
    CLOCK_CORRECTED = auto()  # its time had only seemed to pass


_BY_THE_USER = {EntryEvent.MARKED_DONE: EntryState.DONE, EntryEvent.SNOOZED: EntryState.OPEN}

TRANSITIONS: Mapping[EntryState, Mapping[EntryEvent, EntryState]] = {
    EntryState.NOTED: _BY_THE_USER,
    EntryState.OPEN: {
        **_BY_THE_USER,
        EntryEvent.ANSWERED: EntryState.RESOLVED,
        EntryEvent.RETOLD: EntryState.SUPERSEDED,
        EntryEvent.EVENT_PASSED: EntryState.OVER,
        EntryEvent.TIMED_OUT: EntryState.EXPIRED,
    },
    EntryState.DONE: {
        **_BY_THE_USER,
        EntryEvent.UNDONE: EntryState.OPEN,
        EntryEvent.UNDONE_IDLE: EntryState.NOTED,
    },
    EntryState.RESOLVED: {**_BY_THE_USER, EntryEvent.CLOSER_ERASED: EntryState.OPEN},
    EntryState.SUPERSEDED: {**_BY_THE_USER, EntryEvent.CLOSER_ERASED: EntryState.OPEN},
    EntryState.OVER: {**_BY_THE_USER, EntryEvent.CLOCK_CORRECTED: EntryState.OPEN},
    EntryState.EXPIRED: {**_BY_THE_USER, EntryEvent.CLOCK_CORRECTED: EntryState.OPEN},
}


def first_state(*, needs_you: bool) -> EntryState:
    return EntryState.OPEN if needs_you else EntryState.NOTED


def moved(entry: Entry, event: EntryEvent) -> Entry:
    return replace(entry, state=TRANSITIONS[entry.state].get(event, entry.state))
