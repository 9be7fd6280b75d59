"""The episode that tells what a subject's items said on one day."""

from dataclasses import replace

from omadigest.core import limits
from omadigest.core.groups.quotes import label, quote
from omadigest.core.groups.subjects import own_subject
from omadigest.core.records.assessment import IDLE
from omadigest.core.records.episode import Episode, EpisodeKind
from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import Intent
from omadigest.core.wording import one_line

_LINES = 3
_LINE_LENGTH = limits.SUMMARY_LENGTH // _LINES - 1


def _line(item: Item) -> str:
    return one_line(quote(item)[0], _LINE_LENGTH)


def episode_of(item: Item, episode_id: str) -> Episode:
    return Episode(
        id=episode_id,
        at=item.at,
        kind=EpisodeKind.EVIDENCE,
        subject=own_subject(item),
        label=label(item),
        summary=_line(item),
        sources=(item.id,),
        origins=(item.origin,),
        entities=item.entities[: limits.EPISODE_ENTITIES],
        intent=item.intent,
        weight=item.assessment.score,
        failures=int(item.intent is Intent.FAILURE),
    )


def extended(known: Episode, item: Item, weight: int, entities: tuple[str, ...]) -> Episode:
    """Chatter adds to the count, but does not displace a line that mattered."""
    summary, intent = known.summary, known.intent
    if weight > IDLE or known.weight == IDLE:
        # Chatter may be bait, and a model can recall this episode from now on.
        earlier = [] if known.weight == IDLE < weight else summary.splitlines()
        news = _line(item)
        summary = "\n".join([*(line for line in earlier if line != news), news][-_LINES:])
        intent = item.intent
    return replace(
        known,
        summary=summary,
        intent=intent,
        sources=(*known.sources[1 - limits.EPISODE_SOURCES :], item.id),
        origins=known.origins if item.origin in known.origins else (*known.origins, item.origin),
        entities=tuple(dict.fromkeys(known.entities + entities[: limits.EPISODE_ENTITIES])),
        weight=max(known.weight, weight),
        count=known.count + 1,
        failures=known.failures + (item.intent is Intent.FAILURE),
    )


def before(episode: Episode, current: list[Item]) -> Episode | None:
    """Today's episode also holds the current items, which must not be recalled as their own past."""
    own = [item for item in current if item.id in episode.sources]
    if not own:
        return episode
    if len(own) == len(episode.sources):
        return None
    repeated = set(map(_line, own))
    lines = episode.summary.splitlines()
    return replace(
        episode,
        summary="\n".join([line for line in lines if line not in repeated] or lines),
        failures=max(0, episode.failures - sum(item.intent is Intent.FAILURE for item in own)),
    )
