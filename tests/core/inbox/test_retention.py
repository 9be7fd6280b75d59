import pytest

from omadigest.core import limits
from omadigest.core.inbox.inbox import stored_size
from omadigest.core.records.arrival import Notification
from omadigest.core.records.vocabulary import Mode
from tests.support.world import World


def flood(world, count, body=""):
    for number in range(count):
        world.broker.receive(
            Notification(app_name="syncer", summary=f"Copied file {number}", body=body), world.now
        )
    world.settle()


def test_a_flood_evicts_only_itself(monkeypatch):
    monkeypatch.setattr(limits, "ITEMS", 500)
    world = World(Mode.FOCUS)
    delivered = world.dm("Bo", "morning")
    world.plus()
    waiting = world.dm("Mira", "can you approve my form?")
    flood(world, limits.ITEMS - 2)
    assert delivered.id in world.state.items
    world.notify("syncer", "One more")
    assert (delivered.id in world.state.items, len(world.state.items)) == (True, limits.ITEMS)

    for number in range(5):
        world.notify("syncer", f"Extra {number}")
    assert waiting.id in world.pending
    [row] = world.plus()["rest"]
    assert (row["dropped"], row["count"]) == (6, limits.ITEMS + 4)
    assert not world.state.dropped


def test_the_byte_limit_evicts_the_heaviest_app(monkeypatch):
    monkeypatch.setattr(limits, "ITEM_BYTES", 200_000)
    world = World(Mode.FOCUS)
    waiting = [world.dm("Mira", f"question {number}?").id for number in range(40)]
    flood(world, 30, "lorem ipsum " * 600)
    size = sum(map(stored_size, world.state.items.values()))
    assert limits.ITEM_BYTES - 20_000 < size <= limits.ITEM_BYTES
    assert set(waiting) <= set(world.pending)


@pytest.mark.parametrize(("age", "kept"), [(limits.ITEM_AGE - 1, 1), (limits.ITEM_AGE, 0)])
def test_items_age_out_unaided_and_the_next_digest_counts_them(age, kept):
    world = World(Mode.FOCUS)
    world.notify("syncer", "Copied a file")
    world.wait(age)
    assert len(world.state.items) == kept
    assert [(row["count"], row["dropped"]) for row in world.plus()["rest"]] == [(1, 1 - kept)]


def test_the_oldest_digest_makes_room_but_its_open_entry_stays():
    world = World(Mode.FOCUS)
    world.dm("Mira", "can you approve my form?")
    first = world.plus()["id"]
    for number in range(limits.DIGESTS):
        assert first in world.state.digests
        world.notify("syncer", f"Copied file {number}")
        world.plus()
    assert (first in world.state.digests, len(world.digests)) == (False, limits.DIGESTS)
    assert [entry.headline for entry in world.open] == ["Mira: can you approve my form?"]


def test_digests_and_episodes_last_ninety_days():
    world = World(Mode.FOCUS)
    world.dm("Mira", "can you approve my form?")
    world.plus()
    world.wait(limits.DIGEST_AGE - 1)
    assert (len(world.digests), len(world.state.episodes)) == (1, 2)
    world.wait(1)
    assert "approve" not in world.everything_stored()


def test_a_snapshot_is_bounded():
    world = World()
    world.dm("Mira", "can you read this? " + "word " * 1000)
    world.plus()
    [entry] = world.state.entries.values()
    [snapshot] = entry.snapshots
    assert limits.SNAPSHOT_LENGTH - 1 <= len(snapshot.title + snapshot.body) <= limits.SNAPSHOT_LENGTH
    assert snapshot.body.endswith("…")


def test_the_ledger_keeps_the_latest_decisions():
    world = World(Mode.FOCUS)
    for number in range(limits.DECISIONS + 1):
        world.wait(1)
        last = world.notify("syncer", f"Copied file {number}")
        world.plus()
    assert len(world.state.decisions) == limits.DECISIONS
    assert list(world.state.decisions.values())[-1].sources == (last.id,)
