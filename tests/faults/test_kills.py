"""`kill -9` at random moments, while notifications, alerts and digests are under way."""

import asyncio
import random
import shutil
import time
from collections import Counter
from contextlib import closing
from itertools import count

import pytest

from omadigest.adapters import paths
from omadigest.adapters.bus.client import Client
from omadigest.adapters.bus.names import DAEMON
from omadigest.adapters.store.database import Store
from omadigest.core.records.item import Standing
from tests.support import traffic
from tests.support.background import sending
from tests.support.bus import wait_for
from tests.support.nursery import nursery

KILLS = 50


async def use_and_kill(kill, seconds, numbers):
    """Pushes what alerts, and presses +."""

    async def use():
        for number in numbers:
            await client.call("Push", title=f"Disk {number} failed", urgency="critical")
            if number % 3 == 0:
                await client.call("Digest")
            await asyncio.sleep(0.02)

    with closing(await Client.open()) as client:
        # However slow the machine, each life has a digest, and the kill does not just hit a first call.
        await client.call("Push", title=f"Report {next(numbers)} is ready")
        await client.call("Digest")
        user = asyncio.create_task(use())
        await asyncio.sleep(seconds)
        assert not user.done(), user.exception()
        kill()
        user.cancel()


def alert_once(daemon, server, number):
    """On a slow machine, every random kill may come before its alerts."""
    title = f"Disk {number} failed"
    daemon.call("Push", title=title, urgency="critical")
    wait_for(lambda: any(title in popup.summary for popup in server.shown))


def leave_alone_and_kill(daemon, kill):
    """Returns what had arrived a second earlier. No call prompts a commit in between."""
    daemon.wait_for_received(5)
    arrived = {item["id"] for item in daemon.call("Items", limit=50)["items"]}
    time.sleep(1)
    kill()
    return arrived


def stored_state(scratch):
    """From a copy, so that the daemon itself has to recover the original."""
    shutil.rmtree(scratch, ignore_errors=True)
    shutil.copytree(paths.state_folder(), scratch)
    with closing(Store(scratch)) as store:
        assert not store.notice
        return store.state


def check_digests_are_whole(state):
    rows = [*state.entries.values(), *(row for digest in state.digests.values() for row in digest.rest)]
    listed = {entry: digest.id for digest in state.digests.values() for entry in digest.entry_ids}
    assert listed == {entry.id: entry.digest for entry in state.entries.values() if entry.digest}
    cited = Counter(source for row in rows for source in row.sources)
    assert max(cited.values(), default=1) == 1
    assert all(state.items[source].standing is Standing.DELIVERED for source in cited)
    # An alert's closed entries and the oldest digests make room in the end, which this run stays short of.
    assert {item.id for item in state.items.values() if item.standing is Standing.DELIVERED} == cited.keys()


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_fifty_kills_lose_nothing_and_repeat_nothing(server, daemon, bus, home):
    chance, numbers, popups, kept = random.Random(9), count(1), traffic.distinct_titles(), set()
    daemon.stop()
    wait_for(lambda: not bus.has_owner(DAEMON))
    # With the usual ration, only the first life would send alerts.
    with nursery(bus, daemon.log_file, ALERTS=10**6, ALERTS_PER_SENDER=10**6) as lives:
        for life in range(KILLS):
            with lives.daemon() as kill, sending(popups, per_second=50):
                if life % 10 == 0:
                    alert_once(daemon, server, next(numbers))
                    kept |= leave_alone_and_kill(daemon, kill)
                else:
                    asyncio.run(use_and_kill(kill, chance.uniform(0, 0.2), numbers))
            state = stored_state(home / "copy")
            assert kept <= state.items.keys()
            check_digests_are_whole(state)
            kept = set(state.items)

    alerts = Counter(popup.summary for popup in server.shown)
    assert state.digests
    assert set(alerts.values()) == {1}
