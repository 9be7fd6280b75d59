"""What the items of one subject add up to. The latest state wins."""

import math
from collections.abc import Iterable, Sequence
from itertools import islice

from omadigest.core import limits
from omadigest.core.groups.answers import Answer, answers, is_answered, may_answer
from omadigest.core.records.assessment import IDLE, NEEDS_YOU
from omadigest.core.records.base import Instant, record
from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import AppKind, Cue, Intent, Source


def over_at(item: Item) -> Instant | None:
    """When a meeting, or an agent's wait for an answer, has passed. A missed deadline still matters."""
    if item.intent is Intent.MEETING and item.event_at is not None:
        return item.event_at + limits.MEETING_LENGTH
    if item.intent is Intent.MEETING and Cue.IMMINENT in item.cues:
        return item.last_at + limits.MEETING_LENGTH
    wait = limits.AGENT_SESSION_WAIT if item.terminal else limits.AGENT_WAIT
    return item.last_at + wait if is_agent_waiting(item) else None


def is_agent_waiting(item: Item) -> bool:
    from_agent = item.origin.kind is AppKind.AGENT and item.origin.source is not Source.MCP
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
    since: Instant
    """When it first needed the user, or else when it began."""
    over_at: Instant | None
    due_at: Instant | None
    """A calendar's entry for later in the day does not need the user before then."""
    has_deadline: bool

    @property
    def is_personal(self) -> bool:
        """It holds a person's direct message, which is never only a count."""
        return self.weight > IDLE and any(item.facts.direct for item in self.items)

    def needs_you(self, now: Instant) -> bool:
        started = self.due_at is None or self.due_at <= now
        return bool(self.asks) and started and (self.over_at is None or now < self.over_at)


def tell(items: Iterable[Item]) -> Story:
    ordered = tuple(sorted(items, key=lambda item: item.last_at))
    weights = {item.id: item.assessment.score for item in ordered}
    asks, resolution = _left_open(ordered)

    # Of two that weigh the same, the question tells more than the remark after it.
    asks.sort(
        key=lambda item: (weights[item.id], -(item.event_at or 0), "asks" in item.senses, item.last_at),
        reverse=True,
    )
    resolved = None
    if asks:
        lead, weight = asks[0], weights[asks[0].id]
    elif resolution:
        answering, resolved = resolution
        later = ordered[ordered.index(answering) :]
        endings = (
            item for item in later if item.intent is Intent.COMPLETION and is_answered(resolved, [item])
        )
        lead = [answering, *endings][-1]
        weight = NEEDS_YOU - 1
    else:
        lead = max(reversed(ordered), key=lambda item: (weights[item.id] > IDLE, _substance(item)))
        weight = max(weights.values())
    ends = [end for ask in asks if (end := over_at(ask)) is not None]
    starts = [ask.event_at for ask in asks if ask.event_at and ask.origin.source is Source.CALENDAR]
    return Story(
        items=ordered,
        asks=tuple(asks),
        lead=lead,
        weight=weight,
        resolved=resolved,
        since=next((item.at for item in ordered if item.needs_user), ordered[0].at),
        over_at=max(ends) if asks and len(ends) == len(asks) else None,
        due_at=min(starts) - limits.EVENT_PREP if asks and len(starts) == len(asks) else None,
        has_deadline=any(ask.due is not None for ask in asks),
    )


def _substance(item: Item) -> float:
    """Of states the latest tells most, but of plain talk the longest line does, not the closing "ok"."""
    return len(item.message) if item.intent is Intent.UPDATE and item.conversation else math.inf


def _left_open(ordered: Sequence[Item]) -> tuple[list[Item], tuple[Item, Item] | None]:
    """The asks that nothing has answered, and the last item to resolve one, with that ask."""
    by_subject: dict[str, dict[str, Item]] = {}
    by_id = {item.id: item for item in ordered}
    resolution = None
    for item in ordered:
        if (asks := by_subject.get(item.subject)) and may_answer(item):
            # Only the newest are compared, which keeps a flood linear.
            newest = list(islice(reversed(asks.values()), limits.GROUP_ITEMS))
            effect, answered = answers(item, reversed(newest))
            for ask in answered:
                del asks[ask.id]
                resolution = (item, ask) if effect is Answer.RESOLVES else resolution
        if item.needs_user and item.answered_by:
            resolution = (by_id.get(item.answered_by, item), item)
        elif item.needs_user:
            by_subject.setdefault(item.subject, {})[item.id] = item
    return [item for item in ordered if item.id in by_subject.get(item.subject, ())], resolution
