"""The clock is set, by a little or by a lot."""

import pytest

from omadigest.core import limits
from omadigest.core.records.vocabulary import Mode
from tests.support.world import World

YEAR = 365 * limits.DAY


def stored(world):
    return {name: set(world.state.tables[name]) for name in ("items", "entries", "digests", "episodes")}


def times(world):
    state = world.state
    return [
        row.at
        for table in (state.items, state.entries, state.digests, state.episodes)
        for row in table.values()
    ]


@pytest.fixture
def world():
    world = World(Mode.FOCUS)
    world.dm("Mira", "can you approve my form?")
    world.plus()
    world.wait(60)
    world.dm("Bo", "can you sign the kiln contract?")
    return world


@pytest.mark.parametrize("back", [2 * limits.MINUTE, 5 * limits.HOUR, YEAR])
@pytest.mark.parametrize("digested", [False, True])
@pytest.mark.parametrize(("first", "last"), [("recovered", "failure"), ("failure", "recovered")])
def test_the_state_that_arrived_last_wins(back, digested, first, last):
    world = World(Mode.FOCUS)
    world.report(f"Tests: {first}", topic="t", category=first)
    if digested:
        world.plus()
    world.jump(-back)
    world.report(f"Tests: {last}", topic="t", category=last)
    world.plus()
    assert [entry.headline for entry in world.open] == (["Tests: failure"] if last == "failure" else [])


@pytest.mark.parametrize("leap", [YEAR, 30 * limits.DAY, 2 * limits.DAY, -3 * limits.DAY, -YEAR])
@pytest.mark.parametrize("move", [World.jump, World.restart])
def test_a_leap_that_is_undone_loses_nothing_and_leaves_no_time_in_the_future(world, leap, move):
    before = stored(world)
    move(world, leap)
    world.notify("syncer", "Copied a file")
    world.wait(limits.HOUR)
    move(world, -leap)
    assert all(ids <= stored(world)[name] for name, ids in before.items())
    assert sorted(entry.headline[:2] for entry in world.open) == ["Bo", "Mi"]
    assert max(times(world)) <= world.now
    assert max(world.state.days) == "2026-03-10"


def test_what_came_during_a_leap_sorts_before_what_comes_after_it(world):
    world.jump(YEAR)
    during = world.notify("syncer", "Copied a file")
    world.jump(60 - YEAR)
    after = world.notify("syncer", "Moved a folder")
    newest = sorted(world.state.items.values(), key=lambda item: item.at)[-2:]
    assert [item.id for item in newest] == [during.id, after.id]


def test_a_leap_is_believed_once_it_has_lasted_also_across_restarts(world):
    world.restart(YEAR)
    world.restart(limits.LEAP_DOUBT - 60)
    assert "approve" in world.everything_stored()
    world.wait(60)
    assert "approve" not in world.everything_stored()


def test_a_clock_that_was_days_behind_for_a_while_makes_nothing_older(world):
    before = times(world)
    world.jump(-3 * limits.DAY)
    world.wait(limits.HOUR)
    world.jump(3 * limits.DAY)
    assert times(world) == before


def test_a_week_away_is_no_leap(world):
    world.restart(limits.ITEM_AGE)
    assert not world.state.items
