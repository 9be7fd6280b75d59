"""The judge that needs no model: it selects, ranks and quotes."""

from dataclasses import replace

from omadigest.core import limits
from omadigest.core.groups.bundles import bundle, draft
from omadigest.core.groups.story import Story, tell
from omadigest.core.records.assessment import IDLE
from omadigest.core.records.proposal import Brief, DigestProposal, DraftEntry
from omadigest.core.records.vocabulary import Intent, Trigger
from omadigest.core.templates.sections import section_for


def propose(brief: Brief) -> DigestProposal:
    """Always a digest: holding for events and alerting are fixed rules, which the broker applies itself."""
    by_subject = brief.by_subject()

    needed: list[Story] = []
    wanted: list[Story] = []
    personal: list[Story] = []
    notable: list[Story] = []
    for groups in by_subject.values():
        story = tell(item for group in groups for item in group.items)
        if story.needs_you(brief.now):
            needed.append(story)
        elif any(group.wanted for group in groups):
            wanted.append(story)
        elif story.is_personal:
            personal.append(story)
        elif story.weight > IDLE:
            notable.append(story)

    event_entities = _event_entities(brief, needed)
    entries = []
    for bundled in (
        bundle(needed) + bundle(wanted) + bundle(personal) + bundle(notable)[: limits.NOTED_ENTRIES]
    ):
        stories = bundled.stories
        earlier = by_subject[stories[0].lead.subject][0].earlier if len(stories) == 1 else ()
        entry = draft(bundled, brief.now, brief.zone, earlier)
        about_event = any(event_entities.intersection(item.entities) for item in stories[0].items)
        entries.append(_in_section(entry, brief, about_event and not _is_event(stories[0])))
    return DigestProposal(template=brief.templates[0].id, entries=tuple(entries))


def _is_event(story: Story) -> bool:
    return story.lead.intent in (Intent.MEETING, Intent.DEADLINE) and story.lead.event_at is not None


def _event_entities(brief: Brief, needed: list[Story]) -> set[str]:
    if brief.trigger is not Trigger.EVENT:
        return set()
    return {entity for story in needed if _is_event(story) for entity in story.lead.entities}


def _in_section(entry: DraftEntry, brief: Brief, recalled: bool) -> DraftEntry:
    section = section_for(
        brief.templates[0], intent=entry.intent, needs_you=entry.needs_you, recalled=recalled
    )
    return replace(entry, section=section)
