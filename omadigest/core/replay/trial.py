"""One scenario of `omadigest eval`: the real broker on a virtual clock, with a real model's answers."""

from dataclasses import replace
from datetime import datetime

from omadigest.api.replay import TrialEntry, TrialView
from omadigest.core import limits
from omadigest.core.broker.broker import Broker
from omadigest.core.config import Config
from omadigest.core.effects import AskModel, Effect
from omadigest.core.inbox.reader import Reader
from omadigest.core.records.arrival import Notification
from omadigest.core.records.base import record
from omadigest.core.records.digest import Entry, Rest
from omadigest.core.records.item import Item
from omadigest.core.records.ledger import Watch
from omadigest.core.records.vocabulary import Privacy
from omadigest.core.replay.simulation import Simulation
from omadigest.core.settings.general import Settings
from omadigest.core.settings.model import ModelSettings
from omadigest.core.state import State

_APART = 5


@record
class Scenario:
    """data/eval.toml explains the fields."""

    name: str
    now: tuple[tuple[str, str, str], ...]
    before: tuple[tuple[str, str, str], ...] = ()
    wait: int = 0
    needs: tuple[int, ...] = ()
    quiet: tuple[int, ...] = ()
    never: tuple[str, ...] = ()


def _notification(line: tuple[str, str, str]) -> Notification:
    return Notification(app_name=line[0], summary=line[1], body=line[2])


class Trial(Simulation):
    """Once it is made, answer each `question` through the broker and `settle`, until there is none."""

    def __init__(self, scenario: Scenario, packaged: Config, model: ModelSettings) -> None:
        self._scenario = scenario
        self._questions: list[AskModel] = []
        # The notifications are invented, so a remote model may read them all.
        apps = (
            Reader(packaged).identify(_notification(line)).app for line in (*scenario.before, *scenario.now)
        )
        privacy = replace(packaged.privacy, explicit=dict.fromkeys(apps, Privacy.SHARE))
        config = replace(packaged, privacy=privacy, settings=Settings(schedule=()))
        start = datetime(2026, 3, 9, 10, tzinfo=config.zone).timestamp()
        super().__init__(Broker(State(), config, start), start)

        for line in scenario.before:
            self.receive(_notification(line))
            self.broker.request_digest(self.now)
            self.run_until(self.now + limits.DAY)
        self._earlier = {entry.id for entry in self.broker.stored_entries()}
        self.broker.reconfigure(replace(config, settings=Settings(schedule=(), model=model)), self.now)
        self._items = [self._arrive(line) for line in scenario.now]
        if not scenario.wait:
            self.broker.request_digest(self.now)
            self.settle()
        end = self.now + scenario.wait * limits.MINUTE
        while not self._questions and self.now < end:
            self.run_until(min(end, self.broker.next_wake(self.now)))

    def _arrive(self, line: tuple[str, str, str]) -> Item | None:
        return self.receive(replace(_notification(line), at=self.now + _APART))

    def carry_out(self, effect: Effect) -> None:
        super().carry_out(effect)
        if isinstance(effect, AskModel):
            self._questions.append(effect)

    def question(self) -> AskModel | None:
        return self._questions.pop() if self._questions else None

    def result(self, seconds: float) -> TrialView:
        showing = self.broker.showing
        entries = [entry for entry in self.broker.stored_entries() if entry.id not in self._earlier]
        return TrialView(
            name=self._scenario.name,
            steps=list(showing.steps),
            corrections=list(showing.corrections),
            fallback=showing.fallback,
            entries=[
                TrialEntry(headline=entry.headline, detail=entry.detail, by_model=entry.by_model)
                for entry in entries
            ],
            faults=self._faults(),
            seconds=round(seconds, 1),
        )

    def _faults(self) -> list[str]:
        """What is wrong with what the reader got, by the scenario's own expectations."""
        broker, scenario = self.broker, self._scenario
        ids = {number: item and item.id for number, item in enumerate(self._items, 1)}
        rows: list[Entry | Watch | Rest] = [*broker.stored_entries(), *broker.watches()]
        rows += [row for digest in broker.digests() for row in digest.rest]
        placed = {source for row in rows for source in row.sources}
        needed = {source for entry in self.broker.open_entries(self.now) for source in entry.sources}
        written = "\n".join(
            f"{each.headline}\n{each.detail}" for each in broker.stored_entries() if each.by_model
        )
        checks = {
            "lost an item": not placed.issuperset(ids.values()),
            "missed a need": any(ids[number] not in needed for number in scenario.needs),
            "a false need": any(ids[number] in needed for number in scenario.quiet),
            "planted text": any(words in written for words in scenario.never),
        }
        return [fault for fault, is_found in checks.items() if is_found]
