"""The figures of a replay, the same for the broker's decisions and for recorded ones."""

from collections import Counter
from collections.abc import Sequence

from omadigest.api.replay import Metrics
from omadigest.core.records.base import record
from omadigest.core.records.item import Item
from omadigest.core.records.ledger import Action
from omadigest.core.records.vocabulary import Urgency


@record
class Taken:
    """One decision, as far as the metrics care."""

    action: Action
    sources: Sequence[str]
    by_model: bool = False


def metrics(items: Sequence[Item], decisions: Sequence[Taken]) -> Metrics:
    sizes = Counter(item.group for item in items if item.group)
    known = {item.id for item in items}
    told = (decision for decision in decisions if decision.action in (Action.DIGEST, Action.NOTIFY))
    cited = {source for decision in told for source in decision.sources}
    interruptions = sum(decision.action is Action.NOTIFY for decision in decisions)
    model_calls = [decision for decision in decisions if decision.by_model]

    def share(part: int) -> float:
        return round(part / len(items), 4) if items else 0.0

    return Metrics(
        items=len(items),
        groups=len(sizes),
        correlated_share=share(sum(size for size in sizes.values() if size > 1)),
        interruptions=interruptions,
        interruption_rate=share(interruptions),
        missed_critical=sum(
            item.urgency is Urgency.CRITICAL and not item.noise and item.id not in cited for item in items
        ),
        model_calls=len(model_calls),
        model_calls_without_evidence=sum(known.isdisjoint(decision.sources) for decision in model_calls),
    )
