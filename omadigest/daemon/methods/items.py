"""The retained items, and new ones from the user's own scripts."""

from datetime import UTC, datetime

from omadigest.api.errors import BadInputError
from omadigest.api.items import FixtureLines, ItemPage, ItemsCall, PushCall, Pushed, RecordCall
from omadigest.core import limits
from omadigest.core.classify.categories import CATEGORY_INTENTS
from omadigest.core.clock import optional_instant
from omadigest.core.records.arrival import Report
from omadigest.core.records.vocabulary import Intent, Source, Urgency
from omadigest.core.views.items import fixture_line, item_view, items_view
from omadigest.core.wording import cut, joined
from omadigest.daemon.methods.base import Methods, method, moment, parsed


def _category_warning(category: str) -> str:
    if category.strip().lower() in ("", *CATEGORY_INTENTS):
        return ""
    known = joined([*Intent, "recovered"], "and")
    return f"“{cut(category, 40)}” is no category, so the words decide. The categories are {known}."


class ItemMethods(Methods):
    @method
    def items(self, call: ItemsCall) -> ItemPage:
        return items_view(self.broker, call.app, call.limit)

    @method
    def record(self, call: RecordCall) -> FixtureLines:
        newest = self.broker.items()[-limits.FIXTURE_ITEMS :]
        return FixtureLines(notifications=[fixture_line(item, with_text=call.with_text) for item in newest])

    @method
    def push(self, call: PushCall) -> Pushed:
        urgency, event_at = parsed(Urgency, call.urgency, "urgency"), moment(call.event_at, "event_at")
        now = self.now
        if event_at and abs(event_at.year - datetime.fromtimestamp(now, UTC).year) > 1:
            raise BadInputError("An event's time must be in this year, the last or the next.")
        report = Report(
            source=Source.PUSH,
            app=call.app,
            title=call.title,
            body=call.body,
            category=call.category,
            urgency=urgency,
            topic=call.topic,
            link=call.link,
            event_at=optional_instant(event_at, self.broker.config.zone),
        )
        items = self.broker.receive_reports([report], now)
        return Pushed(item=item_view(items[0]) if items else None, warning=_category_warning(call.category))
