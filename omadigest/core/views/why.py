"""Why this? It is computed from the entry, never generated."""

from omadigest.api.why import MatchedRule, WhyView
from omadigest.core.broker.broker import Broker
from omadigest.core.groups.subjects import entity_label, subject_id
from omadigest.core.memory.threads import Threads
from omadigest.core.records.digest import Entry
from omadigest.core.records.episode import EpisodeKind
from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import Intent
from omadigest.core.views.timeline import events_view
from omadigest.core.wording import counted, listed

_RELATED = 5
_READS_AS = {
    Intent.FAILURE: "a failure",
    Intent.REVIEW: "a request for review",
    Intent.DEADLINE: "a deadline",
    Intent.MEETING: "a meeting",
    Intent.ASSIGNMENT: "an assignment",
    Intent.MENTION: "a mention of you",
    Intent.REQUEST: "a question or request",
    Intent.COMPLETION: "something finished",
    Intent.SYSTEM: "a system notice",
    Intent.UPDATE: "an update",
}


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
        f"It reads as {_READS_AS[entry.intent]}.",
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
    return sorted({reason for item in items for reason in item.assessment.because})


def _grouping(entry: Entry, items: list[Item]) -> str:
    if len(entry.sources) < 2 or not items:
        return ""
    shared = [key for key in entry.entities if sum(key in item.entities for item in items) > 1]
    if shared:
        return f"They are together because they name {listed([entity_label(key) for key in shared])}."
    if len({item.subject for item in items}) > 1:
        return ""
    return f"They are together because they share a {'conversation' if items[0].conversation else 'title'}."
