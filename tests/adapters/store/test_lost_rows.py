"""A row that cannot be read costs that row, and no privacy."""

import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from omadigest.adapters import paths
from omadigest.adapters.store import set_aside
from omadigest.adapters.store.database import FILE_NAME, Store
from omadigest.core import limits
from omadigest.core.broker.broker import Broker
from omadigest.core.broker.feeds import FeedIntake
from omadigest.core.records.arrival import Notification, Report
from omadigest.core.records.finding import Finding
from omadigest.core.records.vocabulary import Mode, Privacy, Source
from omadigest.core.state import Changes, State
from tests.support.daemon import state_bytes, write_config
from tests.support.in_process import services
from tests.support.reading import popup
from tests.support.world import World, packaged_config

STORED = Path(__file__).parents[3] / "fixtures/stored/0.1.0/state"


@pytest.fixture
def world():
    world = World(Mode.BATCH, start=time.time() - limits.HOUR)
    for name in ("Mira", "Bo", "Ana"):
        world.dm(name, f"can you feed the zebra of {name}?")
        world.notify("syncer", f"Copied the file of {name}")
        world.plus()
        world.wait(60)
    world.broker.snooze([world.open[0].id], world.now + 2 * limits.HOUR, world.now)
    world.remind("Design crit", 200)
    world.notify("batsignal", "Battery critically low", urgency=2)
    world.notify("ci", "Build api failed")
    return world


def damage(table, where="1", change="record = record || '{'"):
    with closing(sqlite3.connect(paths.state_folder() / FILE_NAME)) as database, database:
        return database.execute(f"UPDATE {table} SET {change} WHERE {where}").rowcount


def save(world):
    paths.state_folder().mkdir()
    with closing(Store(paths.state_folder())) as store:
        store.commit(Changes(tables=world.stored, wipe=False))


def opened():
    with closing(Store(paths.state_folder())) as store:
        return store


def keys(state):
    return {(name, key) for name, table in state.tables.items() for key in table}


def restart_without(world, table):
    save(world)
    assert damage(table)
    opened()
    world.now = time.time()
    world.broker = Broker(opened().state, packaged_config(), world.now)
    world.settle()


@pytest.mark.parametrize(
    "change",
    [
        "record = '{'",
        "record = x'fffe'",
        "record = json_set(record, '$.later', 1)",
        "record = json_remove(record, '$.origin')",
        "id = 'another'",
        "id = CAST(x'ff' AS TEXT)",
        "id = NULL",
    ],
)
def test_only_the_row_is_set_aside_and_only_once(world, change):
    save(world)
    damage("items", "rowid = 1", change)

    store = opened()

    [aside] = set_aside.databases(paths.state_folder())
    assert keys(store.state) == keys(world.state) - {("items", next(iter(world.state.items)))}
    assert ("1 stored record" in store.notice, str(aside) in store.notice) == (True, True)
    assert aside.stat().st_mode & 0o777 == 0o600
    assert (opened().notice, keys(opened().state)) == ("", keys(store.state))


@pytest.mark.parametrize(
    "table",
    sorted(State().tables.keys() - {"people", "corrections", "watches", "rule_times", "tallies", "waits"}),
)
def test_any_table_of_a_release_can_lose_its_rows(table):
    shutil.copytree(STORED, paths.state_folder())
    before = keys(opened().state)
    assert damage(table)
    lost = {name for name, _ in before - keys(opened().state)}
    assert lost <= {table, "digests" if table == "entries" else table}


@pytest.mark.parametrize("where", ["1", "rowid % 2"], ids=["all", "some"])
@pytest.mark.parametrize("table", ["items", "entries", "digests", "watches", "episodes", "alerts", "marks"])
async def test_the_daemon_says_so_carries_on_and_can_still_erase(bus, world, table, where):
    save(world)
    assert damage(table, where)
    async with services() as call:
        assert any("could not be read" in problem for problem in (await call("Status"))["problems"])
        for method in ("Digest", "Timeline", "Memory", "Watches", "Decisions", "Calibration", "Privacy"):
            await call(method)
        for digest in (await call("Digests"))["digests"]:
            await call("Show", id=digest["id"])
        for entry in (await call("Open"))["entries"]:
            for method in ("Why", "Snooze", "Done", "Undo"):
                await call(method, id=entry["id"])
        assert (await call("Forget", app="slack"))["deleted_files"]
        assert not any(word in state_bytes().lower() for word in (b"zebra", b"slack"))


def test_entries_outlive_a_lost_digest_but_still_age_out(world):
    restart_without(world, "digests")
    assert len(world.state.entries) >= 3
    world.wait(limits.DAY + limits.OPEN_AGE + limits.HANDLED_AGE)  # one is snoozed, and ages from its waking
    assert not any("zebra" in entry.headline + entry.detail for entry in world.state.entries.values())


@pytest.mark.parametrize("is_timed", [True, False])
def test_without_the_marks_no_history_is_imported(world, is_timed):
    at = world.now - 5 if is_timed else None
    world.broker.forget_app("slack", world.now)
    world.settle()
    restart_without(world, "marks")
    old = Notification(app_name="Slack", summary="[acme] from Mira", body="feed the zebra", at=at)
    world.broker.import_history([old], world.now)
    assert "slack" not in {item.app for item in world.state.items.values()}


def test_without_the_marks_no_app_inherits_the_right_to_its_text(world):
    world.notify("Chirp", "Ana", "an app that has shown no sign of being a messenger")
    restart_without(world, "marks")
    later = world.receive(popup("Chirp", "Ana", "the plumtree", category="im.received"))
    assert later.privacy is Privacy.COUNT


def test_without_the_marks_a_messenger_is_still_known_as_one(world):
    world.receive(popup("Chirp", "Ana", "hello", category="im.received"))
    restart_without(world, "marks")
    assert world.receive(popup("Chirp", "Ana", "the plumtree")).privacy is Privacy.COUNT


def test_a_feed_that_lost_its_row_does_not_bring_back_what_was_erased(world):
    def poll(*titles):
        reports = [Report(source=Source.GITHUB, app="github", title=title) for title in titles]
        findings = [Finding(thing=report.title, level=1, report=report) for report in reports]
        FeedIntake(world.broker, Source.GITHUB, "", is_agenda=False).take(findings, world.now, whole=True)
        return [item.title for item in world.state.items.values() if item.app == "github"]

    assert poll("Old") == ["Old"]
    world.broker.forget_app("github", world.now)
    world.settle()
    restart_without(world, "told")
    assert (poll("Old"), poll("Old", "New")) == ([], ["New"])


async def test_lost_marks_are_reported_even_if_an_erasure_follows_at_once(bus, world):
    write_config("privacy.toml", '[apps]\nsyncer = "count"\n')
    save(world)
    damage("marks")
    async with services() as call:
        [problem] = (await call("Status"))["problems"]
    assert "back at their defaults" in problem
