"""Which stories share an entry: a burst, an agent's prompts in a terminal, and all past a limit."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import tzinfo
from enum import Enum, auto

from omadigest.core import limits
from omadigest.core.groups import phrasing
from omadigest.core.groups.bursts import bursts
from omadigest.core.groups.quotes import quote
from omadigest.core.groups.story import Story, is_agent_waiting
from omadigest.core.records.base import Instant, record
from omadigest.core.records.episode import Episode
from omadigest.core.records.proposal import DraftEntry
from omadigest.core.records.vocabulary import Intent, Source
from omadigest.core.wording import listed, one_line

_EXAMPLES = 3


class Folding(Enum):
    BURST = auto()  # they differ only in a name or a number
    SURPLUS = auto()  # there are too many to list


@record
class Bundle:
    stories: Sequence[Story]
    folding: Folding = Folding.BURST


def bundle(stories: Iterable[Story]) -> list[Bundle]:
    """Weightiest first, then newest."""
    alike: defaultdict[tuple[object, ...], list[Story]] = defaultdict(list)
    bundles = []
    for story in sorted(stories, key=_rank):
        if story.lead.facts.direct:
            bundles.append(Bundle(stories=[story]))
        elif is_agent_waiting(lead := story.lead):
            # A terminal names no session, so its latest prompt has to stand for the earlier ones.
            session = lead.subject if lead.origin.source is Source.PUSH else lead.title
            alike[lead.origin, session].append(story)
        else:
            alike[story.lead.app, story.lead.intent].append(story)
    for kin in alike.values():
        if is_agent_waiting(kin[0].lead):
            bundles.append(Bundle(stories=sorted(kin, key=lambda story: -story.lead.last_at)))
        else:
            own = [Bundle(stories=burst) for burst in (bursts(kin) if kin[1:] else [kin])]
            bundles += _within(own, limits.ALIKE_ENTRIES, limits.ALIKE_ENTRIES // 2)
    bundles.sort(key=lambda each: _rank(each.stories[0]))
    return _within(bundles, limits.DIGEST_ENTRIES, limits.DIGEST_ENTRIES - 1)


def _within(bundles: list[Bundle], limit: int, kept: int) -> list[Bundle]:
    if len(bundles) <= limit:
        return bundles
    surplus = [story for each in bundles[kept:] for story in each.stories]
    return [*bundles[:kept], Bundle(stories=surplus, folding=Folding.SURPLUS)]


def _rank(story: Story) -> tuple[int, Instant]:
    return -story.weight, -story.lead.last_at


def draft(bundled: Bundle, now: Instant, zone: tzinfo, earlier: Sequence[Episode] = ()) -> DraftEntry:
    stories = bundled.stories
    first = stories[0]
    headline, detail = phrasing.headline(first, now, zone), phrasing.detail(first, earlier, now, zone)
    if bundled.folding is Folding.SURPLUS:
        apps = listed(list(dict.fromkeys(story.lead.origin.label for story in stories)))
        headline = one_line(f"{len(stories):,} more from {apps}", limits.HEADLINE_LENGTH)
        examples = (" ".join(quote(story.lead)) for story in stories[:_EXAMPLES])
        detail = "\n".join(one_line(example, limits.HEADLINE_LENGTH) for example in examples)
    elif stories[1:] and not is_agent_waiting(first.lead):
        count = f" (and {len(stories) - 1:,} like it)"
        headline = (
            one_line(" — ".join(filter(None, quote(first.lead))), limits.HEADLINE_LENGTH - len(count)) + count
        )
    return DraftEntry(
        section="",
        headline=headline,
        detail=detail,
        intent=first.lead.intent or Intent.UPDATE,
        needs_you=any(story.needs_you(now) for story in stories),
        sources=tuple(item.id for story in stories for item in story.items),
        recalled=tuple(episode.id for episode in earlier),
    )
