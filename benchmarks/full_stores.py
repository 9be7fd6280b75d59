"""A state folder with every store at its limit: sample workdays, for most of a week."""

import time
from contextlib import closing
from dataclasses import replace
from itertools import cycle, islice

from omadigest.adapters import paths
from omadigest.adapters.config.files import ConfigFiles
from omadigest.adapters.store.database import Store
from omadigest.core import limits
from omadigest.core.broker.broker import Broker
from omadigest.core.people.corrections import Corrections
from omadigest.core.people.directory import Directory
from omadigest.core.records.people import Verdict
from omadigest.core.records.vocabulary import Mode
from omadigest.core.replay.simulation import Simulation
from tests.support import traffic
from tests.support.daemon import write_config

# Noise and ignored apps leave no item, so more than the limit has to arrive.
ARRIVALS = limits.ITEMS * 5 // 4
BACKLOG = 1_000
_RULES = (
    'action = "ignore"\napps = ["{0}"]',
    'action = "hold"\nterms = ["{0}", "old {0}"]',
    'action = "notify"\npeople = ["{0}"]\nintents = ["failure"]',
    'action = "hold"\nplaces = ["#{0}"]',
    'action = "ignore"\napps = ["slack"]\nterms = ["{0}"]',
    'action = "raise"\nentities = ["gh:acme/{0}"]',
    'action = "hold"\nservices = ["{0}"]',
    'action = "show"\npeople = ["{0}"]\ndirect = true',
)


def _write_rules() -> None:
    """None of them matches, so each is tried to the end."""
    rules = (rule.format(f"x{traffic.word(n)}") for n, rule in zip(range(limits.RULES), cycle(_RULES)))
    write_config("rules.toml", "".join(f"[[rule]]\n{rule}\n" for rule in rules))


def _teach(broker: Broker, now: float) -> None:
    """Straight into the tables, since the broker would judge every item anew after each."""
    written = [item for item in broker.items() if item.author]
    corrections = Corrections(broker.state.corrections, lambda: broker.config)
    for item in written[: limits.CORRECTIONS]:
        corrections.add([item], item, Verdict.NEEDS_ME if item.needs_user else Verdict.NOT_FOR_ME, now)
    people = Directory(broker.state.people)
    for number, item in enumerate(written[: limits.PEOPLE - len(broker.people())]):
        people.note(replace(item, author=f"{traffic.word(number).title()} Ek"))


def fill() -> None:
    """The newest digest covers a large backlog, so that there is a long one to open."""
    start = time.time() - 6 * limits.DAY
    gap = 6 * limits.DAY / ARRIVALS
    between_digests = (ARRIVALS - BACKLOG) // limits.DIGESTS
    paths.state_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    with closing(Store(paths.state_folder())) as store:
        broker = Broker(store.state, ConfigFiles(paths.config_folder(), None).load(), start)
        simulation = Simulation(broker, start, Mode.FOCUS)
        for number, sample in enumerate(islice(traffic.workdays(), ARRIVALS)):
            simulation.receive(replace(sample, at=start + number * gap))
            if (number % between_digests == 0 and number < ARRIVALS - BACKLOG) or number == ARRIVALS - 1:
                broker.request_digest(simulation.now, None)
                simulation.settle()
        for entry in broker.open_entries(simulation.now)[: limits.WATCHES - len(broker.state.watches)]:
            broker.snooze([entry.id], simulation.now + limits.HOUR, simulation.now)
        broker.set_mode(Mode.OBSERVE, simulation.now)
        simulation.settle()
        _teach(broker, simulation.now)
        _write_rules()
        broker.reconfigure(ConfigFiles(paths.config_folder(), None).load(), simulation.now)
        store.state.marks.advance(welcomed=True)
        if changes := store.state.changes():
            store.commit(changes)
