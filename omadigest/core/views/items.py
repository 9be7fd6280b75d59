"""Items, as clients see them."""

from omadigest.api.items import FixtureLine, ItemPage, ItemView
from omadigest.core import limits
from omadigest.core.broker.broker import Broker
from omadigest.core.clock import iso, optional_iso
from omadigest.core.records.item import Item, Standing
from omadigest.core.records.vocabulary import Urgency


def item_view(item: Item) -> ItemView:
    return ItemView(
        id=item.id,
        at=iso(item.at),
        source=item.origin.source,
        app=item.app,
        app_label=item.origin.label,
        title=item.title,
        body=item.body,
        urgency=item.urgency,
        intent=item.intent,
        entities=list(item.entities),
        group=item.group,
        noise=item.noise,
        promo=item.promo,
        repeats=item.repeats,
        privacy=item.privacy,
        event_at=optional_iso(item.event_at),
        pending=item.standing is Standing.PENDING and not item.noise,
        author=item.author,
        place=item.place,
        direct=item.facts.direct,
        need=item.assessment.need,
        because=list(item.assessment.because),
    )


def items_view(broker: Broker, app: str | None, limit: int | None) -> ItemPage:
    """The newest, as many as fit a reply."""
    policy = broker.config.privacy
    named = policy.profiles.app_id(app) if app else ""
    items = [item for item in broker.items() if not named or policy.identity(item.origin).answers_to(named)]
    newest, size = [], 0
    for item in sorted(items, key=lambda item: item.at)[::-1][:limit]:
        size += len(item.title) + len(item.body)
        if size > limits.REPLY_TEXT:
            break
        newest.append(item_view(item))
    return ItemPage(items=newest, total=len(items))


def fixture_line(item: Item, *, with_text: bool) -> FixtureLine:
    """The item as a notification for a bug report. Without text, only the app, time and urgency are left."""
    return FixtureLine(
        id=item.id,
        at=iso(item.at),
        app_name=item.app,
        summary=item.title if with_text else "",
        body=item.body if with_text else "",
        hints={"urgency": list(Urgency).index(item.urgency)},
    )
