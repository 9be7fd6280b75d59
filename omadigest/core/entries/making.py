"""Makes an entry of a draft."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from omadigest.core import limits
from omadigest.core.assess.urgency import may_break_through
from omadigest.core.entries.states import first_state
from omadigest.core.groups.quotes import heading_of, label, own_words
from omadigest.core.groups.story import Story
from omadigest.core.groups.subjects import own_subject
from omadigest.core.ids import fresh
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import Entry, EntryEvent, EntryState, Snapshot
from omadigest.core.records.item import Item, Origin
from omadigest.core.records.proposal import DraftEntry
from omadigest.core.records.vocabulary import Cue, Source
from omadigest.core.wording import cut


def snapshots(items: Sequence[Item]) -> tuple[Snapshot, ...]:
    """Of the newest items that have text."""
    return tuple(
        Snapshot(
            id=item.id,
            at=item.last_at,
            origin=item.origin,
            title=(title := cut(item.title, limits.HEADLINE_LENGTH)),
            body=cut(item.body, limits.SNAPSHOT_LENGTH - len(title)),
            repeats=item.repeats,
        )
        for item in items[-limits.SNAPSHOTS_PER_ROW :]
        if item.privacy.keeps_text
    )


def lasting_id(items: Sequence[Item], taken: Container[str]) -> str:
    """From the first source that needed the user, so that neither a later message nor a digest changes it."""
    if inherited := next((item.entry for item in items if item.entry and item.entry not in taken), ""):
        return inherited
    oldest_first = sorted(items, key=lambda item: item.at)
    return fresh(taken, "entry", next((item for item in oldest_first if item.needs_user), oldest_first[0]).id)


def binding_ask(asks: Iterable[Item]) -> Item | None:
    """The one whose deadline comes first. Within one matter, a later word on it replaces an earlier."""
    timed = sorted((ask for ask in asks if ask.due is not None), key=lambda ask: ask.last_at)
    return min({ask.subject: ask for ask in timed}.values(), key=lambda ask: ask.due or 0, default=None)


def may_remind(ask: Item) -> bool:
    """Whether its deadline may interrupt: anybody can write "by 11" in a mail."""
    is_own = ask.origin.source in (Source.PUSH, Source.CALENDAR) or Cue.REMINDER in ask.cues
    return ask.is_trusted and ask.origin.source is not Source.MCP and (is_own or may_break_through(ask))


def dated(entry: Entry, asks: Iterable[Item]) -> Entry:
    ask = binding_ask(asks)
    return replace(entry, due=ask.due if ask else None, due_alerts=ask is not None and may_remind(ask))


def make_entry(
    drafted: DraftEntry,
    story: Story,
    now: Instant,
    *,
    taken: Container[str],
    digest: str | None,
    recalled: Iterable[Origin],
) -> Entry:
    items, lead = story.items, story.lead
    state = first_state(story, needs_you=drafted.needs_you)
    asks = story.asks or (story.resolved or lead,)
    entities = tuple(dict.fromkeys(key for item in items for key in item.entities))
    entry = Entry(
        id=lasting_id(items, taken),
        digest=digest,
        created_at=now,
        at=items[-1].last_at,
        headline=drafted.headline,
        detail=drafted.detail,
        intent=drafted.intent,
        needs_you=drafted.needs_you,
        weight=story.weight,
        state=state,
        sources=drafted.sources,
        snapshots=snapshots(items),
        origins=tuple(dict.fromkeys([*(item.origin for item in items), *recalled])),
        subjects=tuple(dict.fromkeys(own_subject(item) for item in (lead, *items)))[: limits.GROUP_ITEMS],
        label=label(lead),
        entities=entities[: limits.ITEM_ENTITIES],
        asks=() if state is EntryState.NOTED else tuple(ask.id for ask in asks),
        over_at=story.over_at,
        link=next((item.link for item in (lead, *items) if item.link and item.is_trusted), ""),
        event_at=lead.event_at,
        count=sum(item.repeats for item in items),
        recalled=drafted.recalled,
        rule=next((item.rule for item in (lead, *items) if item.rule), None),
        by_model=drafted.by_model,
        author=lead.author,
        place=lead.place,
        words=own_words(lead),
        topic=cut(heading_of(lead), limits.HEADLINE_LENGTH),
    )
    if state is EntryState.RESOLVED:
        return replace(entry, closed_at=lead.last_at, closed_as=EntryEvent.ANSWERED)
    return dated(entry, story.asks)
