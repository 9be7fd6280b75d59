import json

from omadigest.cli.output import table, wrapped
from tests.support.daemon import omadigest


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
