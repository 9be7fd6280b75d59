"""Why this? It is computed from the entry, never generated."""

from omadigest.api.why import MatchedRule, WhyView
from omadigest.core.broker.broker import Broker
from omadigest.core.groups.subjects import entity_label, subject_id
from omadigest.core.memory.threads import Threads
from omadigest.core.records.digest import Entry
from omadigest.core.records.episode import EpisodeKind
from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import READS_AS
from omadigest.core.views.timeline import events_view
from omadigest.core.wording import counted, listed

_RELATED = 5


def why_view(broker: Broker, entry: Entry) -> WhyView:
    apps = entry.app_labels
    rule = next((rule for rule in broker.config.rules if rule.id == entry.rule), None)
    thread = Threads(broker.state.episodes.values()).read(subject_id(entry.subjects[0]))
    related = [
        episode
        for episode in thread
        if episode.kind is not EpisodeKind.DIGEST and not set(episode.sources) <= set(entry.sources)
    ][:_RELATED]
    reasons = [
        f"It cites {counted(len(entry.sources), 'notification')} from {listed(apps)}.",
        f"It reads as {READS_AS[entry.intent]}.",
        *_because(broker.state.items.among(entry.asks or entry.sources)),
        _grouping(entry, broker.state.items.among(entry.sources)),
        f"Your rule “{rule.name}” matched." if rule else "",
        f"Memory has {counted(len(related), 'related event')}." if related else "",
        "A model wrote it, and it was checked against its sources." if entry.by_model else "",
    ]
    return WhyView(
        id=entry.id,
        reasons=list(filter(None, reasons)),
        citations=len(entry.sources),
        subject=entry.label,
        apps=apps,
        rule=MatchedRule(id=rule.id, name=rule.name, action=rule.action) if rule else None,
        entities=list(entry.entities),
        related=events_view(broker, related),
    )


def _because(items: list[Item]) -> list[str]:
    """Of the weightiest, as sentences."""
    because = max(items, key=lambda item: item.assessment.score).assessment.because if items else ()
    return [f"{reason[0].upper()}{reason[1:]}." for reason in because if not reason.startswith("it reads as")]


def _grouping(entry: Entry, items: list[Item]) -> str:
    if len(entry.sources) < 2 or not items:
        return ""
    shared = [key for key in entry.entities if sum(key in item.entities for item in items) > 1]
    if shared:
        return f"They are together because they name {listed([entity_label(key) for key in shared])}."
    if len({item.subject for item in items}) > 1:
        return ""
    return f"They are together because they share a {'conversation' if items[0].conversation else 'title'}."
