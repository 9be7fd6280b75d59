"""Templates that would suit what the user receives. Nothing here installs anything."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from omadigest.core import limits
from omadigest.core.clock import local_day
from omadigest.core.config import Config
from omadigest.core.ids import derive
from omadigest.core.records.base import Instant, record
from omadigest.core.records.item import Item
from omadigest.core.records.template import Fit, Template, TemplateSection
from omadigest.core.records.vocabulary import Intent, Privacy, Source
from omadigest.core.rules.description import INTENT_NOUNS
from omadigest.core.templates.document import template_id
from omadigest.core.wording import cut, listed

_PRIORITY = 45
"""Above Review Queue, which asks for less, and below the templates for an occasion."""
_COUNTED_GITHUB_ITEMS = 5


@record
class _Outcome:
    name: str
    section: str
    sample: int | None = None
    """With this many items from any apps it is a recipe. Without, only a cluster suggests it."""


_OUTCOMES = {
    Intent.FAILURE: _Outcome(name="failure report", section="Failures", sample=3),
    Intent.REVIEW: _Outcome(name="review queue", section="Reviews", sample=4),
    Intent.MEETING: _Outcome(name="meeting agenda", section="Meetings", sample=4),
    Intent.ASSIGNMENT: _Outcome(name="task list", section="Assigned to you", sample=5),
    Intent.MENTION: _Outcome(name="mention inbox", section="Mentions", sample=5),
    Intent.DEADLINE: _Outcome(name="deadline list", section="Deadlines"),
    Intent.REQUEST: _Outcome(name="reply list", section="Requests"),
    Intent.COMPLETION: _Outcome(name="progress report", section="Finished"),
    Intent.SYSTEM: _Outcome(name="health report", section="System"),
    Intent.UPDATE: _Outcome(name="catch-up", section="Updates"),
}


@record
class Suggestion:
    id: str
    name: str
    reason: str
    items: tuple[Item, ...] = ()
    """Newest first."""
    template: Template | None = None
    source: Source | None = None
    """Set in place of a template, where switching on a source would help."""


def suggest(
    items: Iterable[Item], config: Config, dismissed_until: Mapping[str, Instant], now: Instant
) -> list[Suggestion]:
    """The most useful first."""
    recent = [item for item in items if not item.noise and item.at > now - limits.SUGGESTION_AGE]
    recent = sorted(recent, key=lambda item: -item.at)[: limits.SUGGESTION_ITEMS]
    readable = [item for item in recent if item.privacy.keeps_text and not (item.promo or item.rule)]
    found = [*_templates(readable, config), *_sources(recent, config)]
    return [each for each in found if dismissed_until.get(each.id, 0) <= now][: limits.SUGGESTIONS]


def _templates(items: Sequence[Item], config: Config) -> Iterator[Suggestion]:
    for intent, outcome in _OUTCOMES.items():
        alike = [item for item in items if item.intent is intent and not _is_served(item, config)]
        by_app: defaultdict[str, list[Item]] = defaultdict(list)
        for item in alike:
            by_app[item.app].append(item)
        if outcome.sample and len(alike) >= outcome.sample:
            yield _suggestion(derive("suggestion", intent), intent, alike)
            if len(by_app) == 1:
                continue
        for app, cluster in sorted(by_app.items(), key=lambda pair: -len(pair[1])):
            days = {local_day(item.at, config.zone) for item in cluster}
            if len(cluster) >= limits.CLUSTER_ITEMS and len(days) >= limits.CLUSTER_DAYS:
                yield _suggestion(derive("suggestion", intent, app), intent, cluster)


def _is_served(item: Item, config: Config) -> bool:
    return any(item.app in each.when.apps and item.intent in each.when.intents for each in config.templates)


def _suggestion(suggestion_id: str, intent: Intent, items: Sequence[Item]) -> Suggestion:
    outcome = _OUTCOMES[intent]
    apps = [app for app, _ in Counter(item.app for item in items).most_common()]
    labels = {item.app: cut(item.origin.label, limits.TEMPLATE_NAME_LENGTH // 3) for item in items}
    senders = [labels[app] for app in apps]
    name = f"{listed(senders) if len(senders) <= 2 else 'Combined'} {outcome.name}"
    own, needed = (
        TemplateSection(title=outcome.section, intents=(intent,)),
        TemplateSection(title="Needs you", needs_you=True),
    )
    template = Template(
        id=template_id(name),
        name=name,
        priority=_PRIORITY,
        instructions=f"Give the {INTENT_NOUNS[intent]} a section of their own, one entry for each subject.",
        when=Fit(apps=tuple(apps), intents=(intent,), min_intent_share=0.5, min_items=2),
        sections=(
            *((own, needed) if outcome.sample else (needed, own)),
            TemplateSection(title="Worth knowing"),
        ),
    )
    reason = f"{len(items)} {INTENT_NOUNS[intent]} came from {listed(senders)} in the last week."
    return Suggestion(id=suggestion_id, name=name, reason=reason, items=tuple(items), template=template)


def _sources(items: Sequence[Item], config: Config) -> Iterator[Suggestion]:
    counted = sum(item.app == Source.GITHUB and item.privacy is Privacy.COUNT for item in items)
    if counted >= _COUNTED_GITHUB_ITEMS and not config.settings.sources.github.enabled:
        yield Suggestion(
            id=derive("suggestion", Source.GITHUB),
            name="GitHub as a source",
            reason=f"{counted} GitHub notifications were only counted. The source can say which need you.",
            source=Source.GITHUB,
        )
