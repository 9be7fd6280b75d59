"""Finds the stories of one app that differ only in a name or a number."""

import re
from collections import Counter
from collections.abc import Sequence

from omadigest.core import limits
from omadigest.core.groups.story import Story
from omadigest.core.records.assessment import Writer

_LONGEST = 40
# A number, or a name with a digit, a dot or a slash in it.
_PARTICULAR = re.compile(r"\S*(?:\d|\w[./_]\w)\S*|“[^”]*”|\"[^\"]*\"")


def _forms(story: Story) -> list[int]:
    """Its words without their particulars, and the same once more without each word in turn."""
    lead = story.lead
    words = _PARTICULAR.sub("#", f"{lead.heading} {lead.message}"[: limits.READ_LENGTH]).split()[:_LONGEST]
    blanked = [(*words[:at], "#", *words[at + 1 :]) for at in range(len(words)) if len(words) > 3]
    return [
        hash((lead.app, lead.author, lead.intent, form)) for form in (tuple(words), *dict.fromkeys(blanked))
    ]


def bursts(stories: Sequence[Story]) -> list[list[Story]]:
    """All the stories, those of a burst together. A person's asks, tickets and events are never one."""
    forms = [
        []
        if story.lead.facts.writer is Writer.PERSON or story.lead.entities or story.lead.event_at
        else _forms(story)
        for story in stories
    ]
    counts = Counter(form for own in forms for form in set(own))
    together: dict[object, list[Story]] = {}
    for story, own in zip(stories, forms, strict=True):
        shared = max(own, key=counts.__getitem__, default=0)
        together.setdefault(shared if counts[shared] >= limits.BURST else story.lead.id, []).append(story)
    return list(together.values())
