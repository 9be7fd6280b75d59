"""A state folder with every store at its limit: sample workdays, for most of a week."""

import time
from contextlib import closing
from dataclasses import replace
from itertools import islice

from omadigest.adapters import paths
from omadigest.adapters.config.files import ConfigFiles
from omadigest.adapters.store.database import Store
from omadigest.core import limits
from omadigest.core.broker.broker import Broker
from omadigest.core.records.vocabulary import Mode
from omadigest.core.replay.simulation import Simulation
from tests.support import traffic

# Noise and ignored apps leave no item, so more than the limit has to arrive.
ARRIVALS = limits.ITEMS * 5 // 4
BACKLOG = 1_000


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
        store.state.marks.advance(welcomed=True)
        if changes := store.state.changes():
            store.commit(changes)
