"""Replays a fixture: notifications through the real broker, or recorded decisions as they stand."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from omadigest.api.digests import DigestView
from omadigest.api.errors import BadInputError
from omadigest.api.replay import AlertView, ReplayView
from omadigest.core import limits
from omadigest.core.broker.broker import Broker
from omadigest.core.classify.entities import find_entities
from omadigest.core.clock import instant, iso
from omadigest.core.config import Config
from omadigest.core.effects import Effect, PassThrough, ReviewEnded, SendAlert
from omadigest.core.entries.fates import Fate
from omadigest.core.inbox.reader import Reader
from omadigest.core.intake.secrets.lead_ins import LeadIns
from omadigest.core.records.arrival import Notification, Report
from omadigest.core.records.base import Instant
from omadigest.core.records.item import Item
from omadigest.core.records.ledger import Action
from omadigest.core.records.people import Verdict
from omadigest.core.records.vocabulary import Mode, Privacy, Source
from omadigest.core.replay.explain import explain, grouped
from omadigest.core.replay.fixtures import Deed, Doing, FixtureStep, RecordedItem, Recording
from omadigest.core.replay.metrics import Taken, metrics
from omadigest.core.replay.simulation import Simulation
from omadigest.core.settings.model import ModelSettings
from omadigest.core.state import State
from omadigest.core.views.digests import digest_view, entry_view

_FATES = {Doing.OPENED: Fate.CLICKED, Doing.DISMISSED: Fate.CLOSED, Doing.WITHDRAWN: Fate.WITHDRAWN}


class _Observed(Simulation):
    """Keeps what the broker's own limits would let go of."""

    def __init__(self, broker: Broker, now: Instant, mode: Mode) -> None:
        self.items: dict[str, Item] = {}
        self.digests: dict[str, DigestView] = {}
        self.alerts: list[SendAlert] = []
        self.shown: list[str] = []
        super().__init__(broker, now, mode)

    def commit(self) -> None:
        if changes := self.broker.changes():
            self.items.update((key, item) for key, item in changes.tables.get("items", {}).items() if item)
        self.broker.committed()

    def carry_out(self, effect: Effect) -> None:
        super().carry_out(effect)
        if isinstance(effect, SendAlert):
            self.alerts.append(effect)
        elif isinstance(effect, PassThrough):
            self.shown.append(effect.notification.id or "")
        elif isinstance(effect, ReviewEnded) and effect.digest:
            digest = self.broker.digest(effect.digest)
            self.digests.pop(digest.replaces or "", None)
            self.digests[digest.id] = digest_view(self.broker, digest)

    def act(self, deed: Deed, item_id: str | None) -> None:
        """Nothing comes of a deed on a line that was not kept, or that has no entry."""
        self.run_until(deed.at)
        with suppress(BadInputError):
            if item_id and isinstance(deed.do, Verdict):
                self.broker.correct(item_id, deed.do, self.now)
            elif item_id and deed.do is Doing.DONE:
                self.broker.done([item_id], self.now)
            elif item_id and isinstance(deed.do, Doing):
                self.broker.popup_met(item_id, _FATES[deed.do], self.now)
        self.settle()


def replay(steps: Sequence[FixtureStep], config: Config, mode: Mode) -> ReplayView:
    """Runs until a day after the last notification. No model is asked, so nothing leaves the machine."""
    config = replace(config, settings=config.settings.model_copy(update={"model": ModelSettings()}))
    ordered = sorted(steps, key=lambda step: step.at or 0)
    start = (ordered[0].at or 0) if ordered else 0
    run = _Observed(Broker(State(), config, start), start, mode)

    lines: defaultdict[str, list[str]] = defaultdict(list)
    unretained = []
    item_of: dict[str | None, str] = {}
    for step in ordered:
        if isinstance(step, Deed):
            run.act(step, item_of.get(step.item))
        elif item := run.receive(step):
            lines[item.id].append(step.id or item.id)
            item_of[step.id] = item.id
        else:
            unretained.append(step)
    if ordered and isinstance(ordered[-1], Deed):
        run.run_until(run.now + limits.WITHDRAWAL_WAIT)
    still_open = [entry_view(run.broker, entry) for entry in run.broker.open_entries(run.now)]
    if mode is Mode.FOCUS:
        # Otherwise there would be no return, and no digest.
        run.broker.set_mode(mode, run.now, until=run.now + limits.MINUTE)
    run.run_until(run.now + limits.DAY)

    def with_repeats(sources: Iterable[str]) -> list[str]:
        return [line for source in sources for line in lines[source]]

    decisions = [Taken(action=Action.NOTIFY, sources=with_repeats(alert.sources)) for alert in run.alerts]
    digests = [_citing(digest, with_repeats) for digest in run.digests.values()]
    decisions += [Taken(action=Action.DIGEST, sources=_cited(digest)) for digest in digests]
    items = [replace(run.items[item_id], id=line) for item_id, own in lines.items() for line in own]
    noise = [item for item in explain(unretained, config) if item.privacy is not Privacy.IGNORE]
    return ReplayView(
        metrics=metrics([*items, *noise], decisions),
        digests=digests,
        alerts=[
            AlertView(at=iso(alert.at), title=alert.title, sources=with_repeats(alert.sources))
            for alert in run.alerts
        ],
        open=[replace(entry, sources=with_repeats(entry.sources)) for entry in still_open],
        shown=run.shown,
    )


def _citing(digest: DigestView, lines: Callable[[Iterable[str]], list[str]]) -> DigestView:
    sections = [
        replace(section, entries=[replace(entry, sources=lines(entry.sources)) for entry in section.entries])
        for section in digest.sections
    ]
    rest = [replace(row, sources=lines(row.sources)) for row in digest.rest]
    return replace(digest, sections=sections, rest=rest)


def _cited(digest: DigestView) -> list[str]:
    told = [source for section in digest.sections for entry in section.entries for source in entry.sources]
    return told + [source for row in digest.rest for source in row.sources]


def score(recording: Recording, config: Config) -> ReplayView:
    lead_ins = LeadIns()
    items = grouped((_read(item, config, lead_ins) for item in recording.items), config)
    titles = {item.id: item.title for item in items}
    decisions = [
        Taken(action=decision.action, sources=decision.source_ids, by_model=decision.model_call)
        for decision in recording.decisions
    ]
    return ReplayView(
        metrics=metrics(items, decisions),
        digests=[],
        open=[],
        shown=[],
        alerts=[
            AlertView(
                at=iso(instant(decision.at, config.zone)),
                title=next((titles[source] for source in decision.source_ids if source in titles), ""),
                sources=list(decision.source_ids),
            )
            for decision in recording.decisions
            if decision.action is Action.NOTIFY
        ],
    )


def _read(recorded: RecordedItem, config: Config, lead_ins: LeadIns) -> Item:
    reader, at = Reader(config), instant(recorded.occurred_at, config.zone)
    source = next((source for source in Source if source == recorded.source.lower()), Source.PUSH)
    if source is Source.NOTIFICATION:
        shown = Notification(app_name=recorded.app, summary=recorded.title, body=recorded.body or "")
        item = reader.read(
            shown, reader.identify(shown), id=recorded.id, at=at, privacy=Privacy.LOCAL, lead_ins=lead_ins
        )
        # A recorded title is prose, which a chat app's layout would take for a name.
        item = replace(item, entities=item.entities or find_entities(item.title))
    else:
        report = Report(
            source=source,
            app=recorded.app,
            title=recorded.title,
            body=recorded.body or "",
            category=recorded.category or "",
        )
        item = reader.read_report(
            report, reader.identify_report(report), id=recorded.id, at=at, privacy=Privacy.LOCAL
        )
    return replace(item, urgency=recorded.urgency)
