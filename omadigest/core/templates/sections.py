"""Where an entry goes in a digest."""

from omadigest.core.records.template import Template
from omadigest.core.records.vocabulary import Intent


def section_for(template: Template, *, intent: Intent, needs_you: bool, recalled: bool) -> str:
    """The title of the first section that takes such an entry, or else of the last."""
    for section in template.sections:
        if section.takes(intent, needs_you) and (recalled or not section.recalled):
            return section.title
    return template.sections[-1].title
