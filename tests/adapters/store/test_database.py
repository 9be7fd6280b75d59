import sqlite3
from contextlib import closing

import pytest

from omadigest.adapters.store import schema, set_aside
from omadigest.adapters.store.database import FILE_NAME, Store, StoreError
from omadigest.core.broker.broker import Broker
from omadigest.core.records.vocabulary import Mode
from tests.support.world import World


class StoredWorld(World):
    def __init__(self, folder):
        self.store = None
        super().__init__(Mode.BATCH)
        self.store = Store(folder)
        self.broker = Broker(self.store.state, self.broker.config, self.now)
        self.desktop(has_server=True)
        self.set_mode(Mode.BATCH)

    def commit(self):
        if self.store and (changes := self.state.changes()):
            self.store.commit(changes)
        super().commit()


@pytest.fixture
def world(tmp_path):
    world = StoredWorld(tmp_path)
    for number in range(60):
        world.dm(f"Zebra{number}", f"can you feed zebra {number}? " + "zebra " * number * 20)
        world.notify("syncer", f"Copied file {number}")
    world.remind("Design crit", 50)
    world.notify("batsignal", "Battery critically low", urgency=2)
    world.plus()
    yield world
    world.store.close()


def contents(state):
    return {name: list(table.items()) for name, table in state.tables.items()}


def folder_bytes(folder):
    return b"".join(path.read_bytes() for path in folder.iterdir())


def test_everything_comes_back_in_order_and_privately(world, tmp_path):
    with closing(Store(tmp_path)) as reopened:
        assert contents(reopened.state) == contents(world.state)
    assert {path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {0o600}


def test_erased_text_is_in_no_page_and_no_log(world, tmp_path):
    assert b"zebra" in folder_bytes(tmp_path)
    world.set_privacy("slack", "count")
    assert b"zebra" not in folder_bytes(tmp_path).lower()
    assert b"Copied file 59" in folder_bytes(tmp_path)


def test_a_wipe_that_another_reader_blocks_is_reported_and_made_up_for(world, tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM items").fetchone()
        with pytest.raises(StoreError, match="another program"):
            world.set_privacy("slack", "count")
    with closing(Store(tmp_path)):
        assert b"zebra" not in folder_bytes(tmp_path).lower()


def test_a_change_lands_whole_or_not_at_all_and_can_be_retried(world, tmp_path):
    world.dm("Mira", "can you approve my form?")
    before = contents(world.state)
    with closing(sqlite3.connect(tmp_path / FILE_NAME, isolation_level=None)) as other:
        other.execute("CREATE TRIGGER jam BEFORE INSERT ON episodes BEGIN SELECT RAISE(FAIL, 'jam'); END")
        with pytest.raises(StoreError, match="jam"):
            world.plus()
        with closing(Store(tmp_path)) as reopened:
            assert contents(reopened.state) == before
        other.execute("DROP TRIGGER jam")
    world.settle()
    with closing(Store(tmp_path)) as reopened:
        assert (len(reopened.state.digests), contents(reopened.state)) == (2, contents(world.state))


def test_a_newer_schema_is_refused_untouched(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS) + 1}")
    before = folder_bytes(tmp_path)
    with pytest.raises(StoreError, match="newer OmaDigest"):
        Store(tmp_path)
    assert folder_bytes(tmp_path) == before


def test_a_migration_keeps_the_data_and_a_failed_one_changes_nothing(world, tmp_path, monkeypatch):
    first = schema.MIGRATIONS
    monkeypatch.setattr(
        schema, "MIGRATIONS", (*first, ("DELETE FROM items", "INSERT INTO owed_wipe VALUES ('x')"))
    )
    with pytest.raises(StoreError):
        Store(tmp_path)
    monkeypatch.setattr(schema, "MIGRATIONS", (*first, ("CREATE TABLE later (id)",)))
    with closing(Store(tmp_path)) as migrated:
        assert contents(migrated.state) == contents(world.state)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 100,
        lambda data: data[: len(data) // 2],
    ],
)
def test_a_damaged_file_is_set_aside_and_the_user_is_told(world, tmp_path, damage):
    world.store.close()
    damaged = damage((tmp_path / FILE_NAME).read_bytes())
    (tmp_path / FILE_NAME).write_bytes(damaged)
    with closing(Store(tmp_path)) as store:
        [aside] = set_aside.databases(tmp_path)
        assert (aside.read_bytes(), len(store.state.items), str(aside) in store.notice) == (damaged, 0, True)
        assert store.state.marks.progress.forgotten_at, "the server's history would bring back erased text"
