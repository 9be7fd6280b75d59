"""Floors on the files that were tuned on, to catch a change that undoes earlier work."""

import pytest

from benchmarks import attention
from benchmarks.accuracy import LABELLED, score_file
from benchmarks.days import labelled_days
from omadigest.adapters.config.files import ConfigFiles
from omadigest.adapters.paths import DATA

TUNED = [LABELLED.parent / "demo-day.jsonl", LABELLED / "starter.jsonl", *sorted(LABELLED.glob("tuning-*"))]


@pytest.mark.parametrize("path", TUNED, ids=lambda path: path.stem)
def test_a_tuned_file_keeps_its_scores(path, monkeypatch):
    monkeypatch.setenv("TZ", "UTC")
    score = score_file(path)
    figures = score.figures
    assert figures["intent"] >= 0.93, score.misses
    assert figures["group_precision"] >= 0.97, score.misses
    # The labels keep a conversation whole, while each unrelated ask in it gets a group of its own.
    assert figures["group_recall"] >= 0.65, score.misses
    assert figures["secrets_leaked"] == 0, score.misses
    if "day" in path.stem:
        assert (figures["urgent_alerted"], figures["uncited"]) == (1, 0), score.misses
        # These labels predate people breaking through, and count good news as mattering.
        assert figures["other_alerts"] <= 5, score.misses
        assert figures["matters_raised"] >= 0.6, score.misses
        assert figures["needs_you_right"] >= 0.7, score.misses
        assert figures["entries"] <= 65


def test_the_shipped_weights_fit_todays_features():
    """A change to what the reader is shown, without `scripts/train`, loses even the days that it learned."""
    config = ConfigFiles(None, None).load(names=[], allow_all=True)
    learned = labelled_days("en-cloudeng", "de-betrieb")
    figures = attention.figures(attention.cold(days, config) for days in learned)
    assert min(figures["recall"], figures["precision"], figures["waiting_still_open"]) >= 0.9, figures
    assert figures["settled_still_open"] <= 0.25, figures
    assert (figures["direct_buried"], figures["crowded"]) == (0, 0)


def test_the_weights_are_small():
    assert (DATA / "reader.bin").stat().st_size < 2_000_000
