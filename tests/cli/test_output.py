from omadigest.cli.output import table, wrapped


def test_wide_characters_take_two_columns(monkeypatch):
    assert list(table([("ビルド", 1), ("ci", 2)])) == ["ビルド  1", "ci      2"]
    monkeypatch.setenv("COLUMNS", "21")
    assert list(wrapped("失敗" * 12, 0)) == ["失敗" * 5, "失敗" * 5, "失敗" * 2]
