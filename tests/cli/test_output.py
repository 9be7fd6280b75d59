import json

from omadigest.api.entries import EntryList
from omadigest.cli import waiting
from omadigest.cli.output import table, wrapped
from omadigest.core.records.people import Verdict
from omadigest.core.views.digests import entry_view
from tests.support.daemon import omadigest
from tests.support.world import World


def test_wide_characters_take_two_columns(monkeypatch):
    assert list(table([("ビルド", 1), ("ci", 2)])) == ["ビルド  1", "ci      2"]
    monkeypatch.setenv("COLUMNS", "21")
    assert list(wrapped("失敗" * 12, 0)) == ["失敗" * 5, "失敗" * 5, "失敗" * 2]


def test_letters_that_the_terminal_lacks_become_question_marks(monkeypatch, home):
    day = home / "day.jsonl"
    day.write_text(json.dumps({"app_name": "ci", "summary": "Build café 語 failed"}))
    monkeypatch.setenv("PYTHONIOENCODING", "latin-1")
    done = omadigest("replay", day, encoding="latin-1")
    assert (done.returncode, "Build café ? failed" in done.stdout) == (0, True)


def test_an_update_that_needs_the_user_reads_as_a_request():
    world = World()
    world.broker.correct(world.dm("Mira", "the van is outside").id, Verdict.NEEDS_ME, world.now)
    [view] = [entry_view(world.broker, entry) for entry in world.open]
    _title, line, *_ = waiting.listing(EntryList(entries=[view]))
    assert (view.intent, "request" in line, "update" in line) == ("update", True, False)
