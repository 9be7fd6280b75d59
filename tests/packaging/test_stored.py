"""What each release stored must open whole. scripts/make_stored_fixture.py adds a release."""

import json
import shutil
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from omadigest import __version__
from omadigest.adapters import paths
from omadigest.adapters.config.files import ConfigFiles
from omadigest.adapters.store.database import FILE_NAME, Store
from omadigest.adapters.store.schema import MIGRATIONS, version_of
from omadigest.core.broker.broker import Broker
from omadigest.core.replay.simulation import Simulation
from omadigest.core.views.digests import requested_view

STORED = Path(__file__).resolve().parents[2] / "fixtures/stored"
SETS = {"cues", "words"}  # stored as lists, in any order


@pytest.fixture(params=sorted({__version__, *(path.name for path in STORED.iterdir())}))
def release(request):
    shutil.copytree(STORED / request.param / "config", paths.config_folder())
    shutil.copytree(STORED / request.param / "state", paths.state_folder())
    return request.param


def stored_rows():
    with closing(sqlite3.connect(paths.state_folder() / FILE_NAME)) as database:
        names = database.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'owed_wipe'"
        )
        return {
            name: {key: json.loads(record) for key, record in database.execute(f"SELECT * FROM {name}")}
            for (name,) in names.fetchall()
        }


def lasting_rows():
    """A snooze of 0.1.0 had a watch beside its entry, which now holds it alone."""
    rows = stored_rows()
    assert all(rows.values())
    return rows | {"watches": {key: row for key, row in rows["watches"].items() if row["kind"] != "snooze"}}


def within(stored, read):
    """What was read, without the fields that were not stored."""
    if isinstance(stored, dict) and isinstance(read, dict):
        same_sets = {key: stored[key] for key in SETS & stored.keys() if set(stored[key]) == set(read[key])}
        return {key: within(stored[key], read[key]) for key in stored if key in read} | same_sets
    if isinstance(stored, list) and isinstance(read, list):
        return [within(*pair) for pair in zip(stored, read, strict=True)]
    return read


def test_every_field_of_every_row_is_read(release):
    stored = lasting_rows()
    with closing(sqlite3.connect(paths.state_folder() / FILE_NAME)) as database:
        has_todays_schema = version_of(database) == len(MIGRATIONS)

    with closing(Store(paths.state_folder())) as store:
        read = {
            name: TypeAdapter(dict[str, table.row_type]).dump_python(dict(table), mode="json")
            for name, table in store.state.tables.items()
        }

    assert store.notice == ""
    assert within(stored, read) == stored
    assert not has_todays_schema or stored.keys() == read.keys()


def test_a_snooze_of_the_first_release_wakes_when_it_would_have():
    shutil.copytree(STORED / "0.1.0/state", paths.state_folder())
    [snooze] = [row for row in stored_rows()["watches"].values() if row["kind"] == "snooze"]
    with closing(Store(paths.state_folder())) as store:
        assert snooze["wake_at"] in {entry.snoozed_until for entry in store.state.entries.values()}


def test_every_config_file_is_in_force(release):
    files = ConfigFiles(paths.config_folder(), None)
    config = files.load()
    written = tomllib.loads((paths.config_folder() / "settings.toml").read_text())

    assert files.problems == []
    assert within(written, config.settings.model_dump(mode="json")) == written
    assert config.privacy.explicit["github"] == "share"
    assert [rule.name for rule in config.rules][:2] == ["Quiet Discord", "API failures"]
    assert "on-call" in [template.id for template in config.templates]
    assert config.profiles.find("Acme Chat")


def test_every_item_is_assessed_at_the_start_and_no_row_is_lost(release):
    stored = lasting_rows()
    with closing(Store(paths.state_folder())) as store:
        now = max(item.last_at for item in store.state.items.values())
        Broker(store.state, ConfigFiles(paths.config_folder(), None).load(), now)
        if changes := store.state.changes():
            store.commit(changes)

    with closing(Store(paths.state_folder())) as store:
        items = store.state.items.values()
        assert all(store.state.tables[name].keys() == rows.keys() for name, rows in stored.items())
    assert all(item.assessment.because for item in items if item.intent)
    assert {item.needs_user for item in items} == {True, False}


def test_those_who_wrote_are_listed_once_after_any_number_of_starts(release):
    with closing(Store(paths.state_folder())) as store:
        now = max(item.last_at for item in store.state.items.values())
        for names in (["Sam"], ["Sam", "sk"]):
            broker = Broker(store.state, ConfigFiles(paths.config_folder(), None).load(names=names), now)
    assert [person.messages for person in broker.people() if person.name == "Jonas"] == [1]


def test_the_broker_carries_on_from_there(release):
    with closing(Store(paths.state_folder())) as store:
        state = store.state
        now, known = max(item.last_at for item in state.items.values()), set(state.digests)
        simulation = Simulation(Broker(state, ConfigFiles(paths.config_folder(), None).load(), now), now)
        simulation.broker.request_digest(now)
        simulation.settle()
        store.commit(state.changes())

    assert set(state.digests) > known
    assert requested_view(simulation.broker, None, now).still_open
