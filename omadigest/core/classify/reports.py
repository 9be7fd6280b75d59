"""Where a source knows better than the words."""

from dataclasses import replace

from omadigest.core.classify.categories import CATEGORY_CUES
from omadigest.core.classify.entities import find_entities
from omadigest.core.records.arrival import Report
from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import Cue, Source

_BUILT_IN = (Source.GITHUB, Source.CALENDAR, Source.SYSTEM)
_ABOUT_THE_TEXT = frozenset({Cue.SUSPICIOUS, Cue.SECRET, Cue.REMINDER})


def as_categorised(item: Item, report: Report) -> Item:
    """A meeting called "Cancelled orders" is not cancelled, and a pull request about coupons is no advert."""
    cues = CATEGORY_CUES.get(report.category.strip().lower(), frozenset())
    if not report.category:
        return item
    if report.source not in _BUILT_IN:
        # The user's own script has said what this is to them, whoever else its text names.
        return replace(item, cues=(item.cues - {Cue.OTHERS}) | cues)
    entities = item.entities
    if report.source is Source.CALENDAR:
        # Different meetings are held in one video room.
        room = {key for key in find_entities(item.link) if key.startswith("url:")}
        entities = tuple(key for key in entities if key not in room)
    return replace(
        item,
        cues=(item.cues & _ABOUT_THE_TEXT) | cues,
        promo=False,
        authority=Cue.SUSPICIOUS not in item.cues,
        entities=entities,
        event_at=None,
        due=None,
    )
