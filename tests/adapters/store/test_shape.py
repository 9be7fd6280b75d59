import pytest

from omadigest.adapters.store import schema
from tests.support import stored_shape


def test_a_stored_record_changes_only_with_a_schema_step():
    assert stored_shape.current() == stored_shape.written(), (
        f"A stored record has changed. Run `{stored_shape.REFRESH}`. A new field with a default needs no "
        "more. For any other change, convert the rows in the last step of adapters/store/schema.py: "
        "a row leaves out whatever has its default."
    )


def test_a_released_step_takes_no_more_changes(monkeypatch, tmp_path):
    monkeypatch.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:1])
    monkeypatch.setattr(stored_shape, "FILE", tmp_path / "shape.txt")
    stored_shape.FILE.write_text("schema 1\n")
    with pytest.raises(SystemExit, match="Add a new one"):
        stored_shape.refresh()
    assert stored_shape.written() == {"schema 1"}
