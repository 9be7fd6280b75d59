"""Which stories share an entry: one app's flood, and the prompts of one coding agent."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import tzinfo

from omadigest.core import limits
from omadigest.core.groups import phrasing
from omadigest.core.groups.story import Story, is_agent_waiting
from omadigest.core.records.base import Instant
from omadigest.core.records.episode import Episode
from omadigest.core.records.proposal import DraftEntry
from omadigest.core.records.vocabulary import Intent
from omadigest.core.wording import cut, one_line

_EXAMPLES = 3


def bundle(stories: Iterable[Story]) -> list[list[Story]]:
    """Weightiest first, then newest."""
    alike: defaultdict[tuple[str, Intent | None], list[Story]] = defaultdict(list)
    for story in sorted(stories, key=_rank):
        alike[story.lead.app, story.lead.intent].append(story)
    bundles = []
    for kin in alike.values():
        singles = len(kin) if len(kin) <= limits.ALIKE_ENTRIES else limits.ALIKE_ENTRIES // 2
        if is_agent_waiting(kin[0].lead):
            singles = 0
            kin.sort(key=lambda story: -story.lead.last_at)
        bundles += [[story] for story in kin[:singles]]
        if kin[singles:]:
            bundles.append(kin[singles:])
    return sorted(bundles, key=lambda stories: _rank(stories[0]))


def _rank(story: Story) -> tuple[int, Instant]:
    return -story.weight, -story.lead.last_at


def draft(
    stories: Sequence[Story], now: Instant, zone: tzinfo, earlier: Sequence[Episode] = ()
) -> DraftEntry:
    first = stories[0]
    if len(stories) == 1 or is_agent_waiting(first.lead):
        headline = phrasing.headline(first, now, zone)
        detail = phrasing.detail(first, earlier, now, zone)
    else:
        headline = one_line(f"{len(stories):,} more from {first.lead.origin.label}", limits.HEADLINE_LENGTH)
        examples = (phrasing.headline(story, now, zone) for story in stories[:_EXAMPLES])
        detail = cut("\n".join(examples), limits.DETAIL_LENGTH)
    return DraftEntry(
        section="",
        headline=headline,
        detail=detail,
        intent=first.lead.intent or Intent.UPDATE,
        needs_you=any(story.needs_you(now) for story in stories),
        sources=tuple(item.id for story in stories for item in story.items),
        recalled=tuple(episode.id for episode in earlier),
    )
