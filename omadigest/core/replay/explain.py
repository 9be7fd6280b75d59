"""How each notification of a fixture is read, as one batch."""

from collections.abc import Iterable
from dataclasses import replace

from omadigest.core.assess.assessor import Assessor
from omadigest.core.assess.learned import LearnedReader
from omadigest.core.config import Config
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.inbox.reader import Reader
from omadigest.core.intake.secrets.lead_ins import LeadIns
from omadigest.core.people.corrections import Corrections
from omadigest.core.people.directory import Directory
from omadigest.core.records.arrival import Notification
from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import Privacy
from omadigest.core.rules.rulebook import Rulebook
from omadigest.core.state import State


def grouped(items: Iterable[Item], config: Config) -> list[Item]:
    """Grouped and assessed as the broker would, with nothing learned and no repeats folded."""
    state = State()
    inbox, people = Inbox(state.items, state.dropped), Directory(state.people)
    corrections = Corrections(state.corrections, lambda: config)
    rulebook = Rulebook(lambda: config, state.rule_hits, state.rule_times)
    assessor = Assessor(inbox, people, corrections, LearnedReader(lambda: config, inbox, people), rulebook)
    for item in items:
        assessor.take(inbox.add(item), item.at, is_new=True)
    return list(inbox.items.values())


def explain(notifications: Iterable[Notification], config: Config) -> list[Item]:
    """Each item shows its privacy mode, but is read as if it were local."""
    reader, lead_ins = Reader(config), LeadIns()
    items = (
        reader.read(
            each,
            reader.identify(each),
            id=each.id or "",
            at=each.at or 0,
            privacy=Privacy.LOCAL,
            lead_ins=lead_ins,
        )
        for each in notifications
    )
    return [replace(item, privacy=config.privacy.mode(item.origin)) for item in grouped(items, config)]
