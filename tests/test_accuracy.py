"""Floors on the files that were tuned on, to catch a change that undoes earlier work."""

import pytest

from benchmarks.accuracy import LABELLED, score_file

TUNED = [LABELLED.parent / "demo-day.jsonl", LABELLED / "starter.jsonl", *sorted(LABELLED.glob("tuning-*"))]


@pytest.mark.parametrize("path", TUNED, ids=lambda path: path.stem)
def test_a_tuned_file_keeps_its_scores(path, monkeypatch):
    monkeypatch.setenv("TZ", "UTC")
    score = score_file(path)
    figures = score.figures
    assert figures["intent"] >= 0.93, score.misses
    assert figures["group_precision"] >= 0.97, score.misses
    assert figures["group_recall"] >= 0.9, score.misses
    assert figures["secrets_leaked"] == 0, score.misses
    if "day" in path.stem:
        assert (figures["urgent_alerted"], figures["uncited"]) == (1, 0), score.misses
        assert figures["other_alerts"] <= 3, score.misses
        assert figures["matters_raised"] >= 0.85, score.misses
        assert figures["needs_you_right"] >= 0.7, score.misses
        assert figures["entries"] <= 60
