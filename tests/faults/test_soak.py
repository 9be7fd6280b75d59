"""Five months of use on the virtual clock, with the real database."""

import gc
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from omadigest.adapters.store.database import Store
from omadigest.core import limits
from omadigest.core.broker.broker import Broker
from omadigest.core.records.vocabulary import Mode
from omadigest.core.replay.simulation import Simulation
from tests.support import traffic
from tests.support.world import START, packaged_config

MONTH = 30
DAYS = int(limits.OPEN_AGE // limits.DAY) + 2 * MONTH
"""Entries that nobody handles pile up until the first of them age out."""
PER_DAY = 60
GAP = 8 * limits.MINUTE


class Stored(Simulation):
    def __init__(self, store):
        self.store = store
        super().__init__(Broker(store.state, packaged_config(), START), START)

    def save(self):
        self.store.commit(self.store.state.changes())
        self.store.state.committed()

    def live_a_day(self, popups):
        """An hour of focus, then +, one entry done and one snoozed."""
        broker, morning = self.broker, self.now
        broker.set_mode(Mode.FOCUS, morning, morning + limits.HOUR)
        for number, popup in enumerate(popups):
            self.receive(replace(popup, at=morning + number * GAP))
            if number % 10 == 0:
                self.save()
        broker.request_digest(self.now)
        self.settle()
        ids = [entry.id for entry in broker.open_entries(self.now)]
        broker.done(ids[:1], self.now)
        broker.snooze(ids[1:2], self.now + limits.HOUR, self.now)
        self.run_until(morning + limits.DAY)
        self.save()


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_memory_and_files_level_off(tmp_path):
    def blocks_in_use():
        gc.collect()
        return sys.getallocatedblocks()

    popups, memory, files = traffic.workdays(), [], []
    with closing(Store(tmp_path)) as store:
        run = Stored(store)
        for day in range(DAYS):
            run.live_a_day(traffic.first(popups, PER_DAY))
            if day % 5 == 0:
                memory.append(blocks_in_use())
            files.append(store.size)
        assert (len(store.state.digests), len(store.state.episodes)) == (limits.DIGESTS, limits.EPISODES)

    def last_two_months(sizes):
        month = len(sizes) * MONTH // DAYS
        return max(sizes[-2 * month : -month]), max(sizes[-month:])

    # The count is of the whole process, which other tests have used, so only its growth means anything.
    earlier, last = last_two_months(memory)
    assert last - earlier < MONTH * PER_DAY / 2, memory
    earlier, last = last_two_months(files)
    assert last < 1.05 * earlier, files
