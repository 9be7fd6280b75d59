"""Which templates fit a review, and why."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from omadigest.core.records.base import record
from omadigest.core.records.item import Item
from omadigest.core.records.template import GENERAL, Fit, Template
from omadigest.core.records.vocabulary import Source, Trigger
from omadigest.core.rules.description import INTENT_NOUNS
from omadigest.core.wording import counted

_OCCASIONS = {
    Trigger.MANUAL: "when you ask for a digest",
    Trigger.SCHEDULE: "at a scheduled time",
    Trigger.RETURN: "when you come back",
    Trigger.EVENT: "before an event",
    Trigger.WATCH: "when a watch wakes",
    Trigger.BATCH: "after a quiet batch",
    Trigger.SOURCE: "after a source has news",
    Trigger.TELEMETRY: "after a system change",
    Trigger.START: "at start-up",
}


@record
class Situation:
    trigger: Trigger
    items: Sequence[Item]
    focus_minutes: float = 0
    sources: Collection[Source] = ()
    """The sources that are switched on."""


@record
class FitCondition:
    text: str
    holds: bool


def rank(templates: Iterable[Template], situation: Situation) -> list[Template]:
    """Those that fit, by priority and then by how much they ask for. General always fits."""
    fitting = []
    for template in templates:
        asked = conditions(template.when, situation)
        if all(condition.holds for condition in asked):
            fitting.append((template, len(asked)))
        elif template.id == GENERAL:
            fitting.append((template, 0))
    fitting.sort(key=lambda fit: (-fit[0].priority, -fit[1], fit[0].id))
    return [template for template, _ in fitting]


def conditions(fit: Fit, situation: Situation) -> list[FitCondition]:
    """Everything that the template asks for, and whether it is so."""
    return [FitCondition(text=text, holds=holds) for text, holds in _conditions(fit, situation)]


def _conditions(fit: Fit, situation: Situation) -> Iterator[tuple[str, bool]]:
    items = [item for item in situation.items if not item.noise]
    if fit.triggers:
        yield (
            f"Runs {' or '.join(_OCCASIONS[trigger] for trigger in fit.triggers)}",
            situation.trigger in fit.triggers,
        )
    if fit.apps:
        present = any(item.origin.is_named(app) for item in items for app in fit.apps)
        yield f"Something from {' or '.join(fit.apps)}", present
    if fit.intents:
        read = [item for item in items if item.intent]
        fitting = sum(item.intent in fit.intents for item in read)
        nouns = " or ".join(INTENT_NOUNS[intent] for intent in fit.intents)
        wanted = f"At least {fit.min_intent_share:.0%}" if fit.min_intent_share else "Some"
        yield (
            f"{wanted} are {nouns} ({fitting} of {len(read)})",
            fitting >= max(1, fit.min_intent_share * len(read)),
        )
    if fit.urgencies:
        yield (
            f"Something of {' or '.join(fit.urgencies)} urgency",
            any(item.urgency in fit.urgencies for item in items),
        )
    if fit.min_focus_minutes:
        away = counted(fit.min_focus_minutes, "minute")
        yield f"After at least {away} of focus", situation.focus_minutes >= fit.min_focus_minutes
    if fit.min_items:
        yield f"At least {counted(fit.min_items, 'item')} ({len(items)})", len(items) >= fit.min_items
    for source in fit.sources:
        yield f"The {source} source is on", source in situation.sources
