"""The shape of a digest, and when that shape fits."""

from omadigest.core.records.base import record
from omadigest.core.records.vocabulary import Intent, Source, Trigger, Urgency

GENERAL = "general"
EVENT_PREP = "event-prep"


@record
class TemplateSection:
    """An entry goes to the first section that takes it, or else to the last."""

    title: str
    needs_you: bool | None = None
    intents: tuple[Intent, ...] = ()
    recalled: bool = False
    """Takes only what bears on an upcoming event: what memory and the other groups have on its subject."""

    def takes(self, intent: Intent, needs_you: bool) -> bool:
        return self.needs_you in (None, needs_you) and (not self.intents or intent in self.intents)


@record
class Fit:
    """Every condition that is given must hold."""

    triggers: tuple[Trigger, ...] = ()
    apps: tuple[str, ...] = ()
    intents: tuple[Intent, ...] = ()
    min_intent_share: float = 0.0
    urgencies: tuple[Urgency, ...] = ()
    min_focus_minutes: int = 0
    min_items: int = 0
    sources: tuple[Source, ...] = ()


@record
class Template:
    id: str
    name: str
    sections: tuple[TemplateSection, ...]
    instructions: str = ""
    priority: int = 0
    when: Fit = Fit()
