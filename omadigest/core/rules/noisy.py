"""The sources that sent much and never needed the user, each with the rule that would mute it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import field, replace
from itertools import islice

from omadigest.core import limits
from omadigest.core.config import Config
from omadigest.core.records.assessment import Writer
from omadigest.core.records.base import record
from omadigest.core.records.item import Item, Standing
from omadigest.core.records.progress import Tally
from omadigest.core.records.rule import Match
from omadigest.core.records.vocabulary import CORRESPONDENCE, AppKind, Privacy
from omadigest.core.rules.matching import matches
from omadigest.core.rules.ready import Ready, is_new, mute

# A quiet week says nothing of the next message from one of these.
_MAY_MATTER = frozenset({*CORRESPONDENCE, AppKind.CALENDAR, AppKind.AGENT, AppKind.PHONE})
_NEVER = frozenset({AppKind.PAGING, AppKind.SECURITY})


@record
class Noisy:
    name: str = field(repr=False)
    app: str
    received: int
    ready: Ready


def _likeness(row: Tally) -> Item:
    """Enough of what it counted for a rule on apps, people or places."""
    return Item(
        id=row.id,
        at=row.at,
        last_at=row.at,
        origin=row.origin,
        privacy=Privacy.LOCAL,
        author=row.author,
        place=row.place,
    )


def _candidates(recent: Sequence[Tally]) -> Iterator[Noisy]:
    """The loudest first."""
    received: Counter[tuple[str, str, str]] = Counter()
    origins = {row.origin.app: row.origin for row in recent}
    for row in (row for row in recent if row.origin.kind not in _NEVER):
        if row.place or row.author or (row.origin.app and row.origin.kind not in _MAY_MATTER):
            received[row.origin.app, "" if row.place else row.author, row.place] += row.received
    for (app, author, place), count in received.most_common():
        if count < limits.NOISY:
            return
        ready, label = mute(origins[app], author, place), origins[app].label
        if place:
            draft = replace(ready.draft, unless=(Match(mentions_me=True),))
            ready = replace(ready, label=f"{ready.label} unless it mentions you", draft=draft)
        yield Noisy(name=place or author or label, app=label, received=count, ready=ready)


def _is_safe(source: Noisy, needed: Sequence[Item], items: Sequence[Item], config: Config) -> bool:
    """The rule is tried on all that is known, since a name can cover more than its own rows."""
    draft = source.ready.draft
    whole = replace(draft, unless=())
    if not is_new(source.ready, config) or any(matches(whole, each, config) for each in needed):
        return False
    own = [item for item in items if item.intent and matches(draft, item, config)]
    if not draft.match.places and any(item.facts.writer is Writer.PERSON for item in own):
        return False
    # Without one that it would hide, the source is muted already, only counted, or has stopped.
    return any(item.standing is not Standing.MUTED and not item.rule for item in own)


def noisy_sources(
    recent: Sequence[Tally], ever: Sequence[Tally], items: Sequence[Item], config: Config
) -> list[Noisy]:
    needed = [_likeness(row) for row in ever if row.needed or row.alerts or row.passed]
    needed += [item for item in items if item.needs_user and item.standing is not Standing.MUTED]
    safe = (each for each in _candidates(recent) if _is_safe(each, needed, items, config))
    return list(islice(safe, limits.REPORT_NAMED))
