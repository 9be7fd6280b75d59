"""What the items of one subject add up to. The latest state wins."""

from collections.abc import Iterable
from enum import Enum, auto

from omadigest.core import limits
from omadigest.core.judge import salience
from omadigest.core.records.base import Instant, record
from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import AppKind, Cue, Intent, Source

# One thing has one state, so a newer item of these kinds stands for the older. Two questions stay two.
_STATES = frozenset(Intent) - {Intent.REQUEST, Intent.MENTION}
_SETTLING = frozenset({Cue.WITHDRAWN, Cue.RECOVERED})
_BROKEN = frozenset({Intent.FAILURE, Intent.SYSTEM})
_WORK = frozenset({Intent.FAILURE, Intent.REVIEW, Intent.ASSIGNMENT, Intent.DEADLINE, Intent.COMPLETION})


class Answer(Enum):
    RESOLVES = auto()
    SUPERSEDES = auto()


def answer(later: Item, ask: Item) -> Answer | None:
    """What a later item of the same subject does to one that needed the user."""
    if not salience.is_trusted(later) or later.last_at < ask.last_at or later.id == ask.id:
        return None
    same_thing = _same_thing(later, ask)
    if salience.needs_user(later):
        restates = same_thing and later.intent is ask.intent and ask.intent in _STATES
        return Answer.SUPERSEDES if restates else None
    if Cue.WITHDRAWN in later.cues:
        resolved = same_thing or (bool(ask.author) and later.author == ask.author)
    elif later.intent is not Intent.COMPLETION and Cue.RECOVERED not in later.cues:
        resolved = False
    elif ask.intent in _BROKEN or ask.is_critical:
        resolved = Cue.RECOVERED in later.cues or (same_thing and _mends(later))
    else:
        resolved = same_thing and Cue.CLOSED in later.cues and ask.intent in _WORK
    return Answer.RESOLVES if resolved else None


def answers(later: Item, asks: Iterable[Item]) -> list[tuple[Item, Answer]]:
    return [(ask, effect) for ask in asks if (effect := answer(later, ask))]


def _within_reach(item: Item, weight: int, asks: list[Item]) -> list[Item]:
    """The asks that it could answer. Only the newest are compared, which keeps a flood linear."""
    if weight >= salience.NEEDS_YOU:
        is_state = item.intent in _STATES and (item.entities or item.topic)
        return [ask for ask in asks[-limits.GROUP_ITEMS :] if _same_thing(item, ask)] if is_state else []
    may_settle = item.intent is Intent.COMPLETION or not item.cues.isdisjoint(_SETTLING)
    return asks[-limits.GROUP_ITEMS :] if may_settle else []


def _same_thing(first: Item, second: Item) -> bool:
    """More than being in one conversation."""
    if first.entities and second.entities:
        return not set(first.entities).isdisjoint(second.entities)
    return bool(first.topic) and first.topic == second.topic


def _mends(completion: Item) -> bool:
    # A person who finished something near a failure has not thereby fixed it.
    return Cue.CLOSED in completion.cues or not completion.conversation or Cue.AUTOMATED in completion.cues


def over_at(item: Item) -> Instant | None:
    """When a meeting, or an agent's wait for an answer, has passed. A missed deadline still matters."""
    if item.intent is Intent.MEETING and item.event_at is not None:
        return item.event_at + limits.MEETING_LENGTH
    if item.intent is Intent.MEETING and Cue.IMMINENT in item.cues:
        return item.last_at + limits.MEETING_LENGTH
    return item.last_at + limits.AGENT_WAIT if is_agent_waiting(item) else None


def is_agent_waiting(item: Item) -> bool:
    from_agent = item.origin.kind is AppKind.AGENT and item.origin.source is Source.NOTIFICATION
    return from_agent and item.intent is Intent.REQUEST


@record
class Story:
    items: tuple[Item, ...]
    """Oldest first."""
    asks: tuple[Item, ...]
    """What still needs the user, the weightiest first."""
    lead: Item
    """The item that the headline tells of."""
    weight: int
    resolved: Item | None
    """What needed the user until the lead resolved it."""
    over_at: Instant | None
    due_at: Instant | None
    """A calendar's entry for later in the day does not need the user before then."""

    def needs_you(self, now: Instant) -> bool:
        started = self.due_at is None or self.due_at <= now
        return bool(self.asks) and started and (self.over_at is None or now < self.over_at)


def tell(items: Iterable[Item]) -> Story:
    ordered = tuple(sorted(items, key=lambda item: item.last_at))
    weights = {item.id: salience.weight(item) for item in ordered}
    asks: list[Item] = []
    resolution: tuple[Item, Item] | None = None
    for item in ordered:
        for ask in _within_reach(item, weights[item.id], asks) if asks else ():
            if effect := answer(item, ask):
                asks.pop(_last_index(asks, ask))
                resolution = (item, ask) if effect is Answer.RESOLVES else resolution
        if weights[item.id] >= salience.NEEDS_YOU:
            asks.append(item)

    asks.sort(key=lambda item: (weights[item.id], item.last_at), reverse=True)
    resolved = None
    if asks:
        lead, weight = asks[0], weights[asks[0].id]
    elif resolution:
        answering, resolved = resolution
        later = ordered[ordered.index(answering) :]
        endings = (item for item in later if item.intent is Intent.COMPLETION and answer(item, resolved))
        lead = [answering, *endings][-1]
        weight = salience.NEEDS_YOU - 1
    else:
        lead = max(reversed(ordered), key=lambda item: weights[item.id] > salience.IDLE)
        weight = max(weights.values())
    ends = [end for ask in asks if (end := over_at(ask)) is not None]
    starts = [ask.event_at for ask in asks if ask.event_at and ask.origin.source is Source.CALENDAR]
    return Story(
        items=ordered,
        asks=tuple(asks),
        lead=lead,
        weight=weight,
        resolved=resolved,
        over_at=max(ends) if asks and len(ends) == len(asks) else None,
        due_at=min(starts) - limits.EVENT_PREP if asks and len(starts) == len(asks) else None,
    )


def _last_index(asks: list[Item], ask: Item) -> int:
    return next(index for index in range(len(asks) - 1, -1, -1) if asks[index] is ask)
