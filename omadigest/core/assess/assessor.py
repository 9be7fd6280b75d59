"""Makes the one judgement of each item, and makes it anew when what it rests on has changed."""

from omadigest.core.assess import salience
from omadigest.core.assess.urgency import is_starting
from omadigest.core.config import Config
from omadigest.core.ids import derive
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.records.assessment import NEEDS_YOU, Assessment, Need
from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import Cue
from omadigest.core.state import Marks

_VERSION = 1


def assess(item: Item) -> Assessment:
    score = salience.score(item)
    if score < NEEDS_YOU:
        need = Need.NONE
    else:
        need = Need.ALERT if item.is_critical or is_starting(item, item.last_at) else Need.DIGEST
    reasons = {
        "It is addressed to you.": Cue.DIRECT in item.cues,
        "Its sender marked it critical, and has the standing to.": item.is_critical,
    }
    return Assessment(need=need, score=score, because=tuple(text for text, holds in reasons.items() if holds))


class Assessor:
    def __init__(self, inbox: Inbox, marks: Marks) -> None:
        self._inbox = inbox
        self._marks = marks

    def assessed(self, item: Item) -> Item:
        return self._inbox.set_assessment(item, assess(item))

    def reconfigured(self, config: Config) -> None:
        grounds = derive("grounds", _VERSION, config.names)
        if grounds != self._marks.progress.assessed_with:
            for item in list(self._inbox.items.values()):
                self.assessed(item)
            self._marks.advance(assessed_with=grounds)
