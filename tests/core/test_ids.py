import pytest

from omadigest.core.ids import derive
from omadigest.core.records.vocabulary import Source


@pytest.mark.parametrize(
    ("parts", "stored"),
    [
        ((), "item_a5bed382d9c2"),
        (('é "q" \\ \n 語 \ud800', "", Source.PUSH), "item_4b19ffc2a95b"),
        ((0, -7, 10**30, 1_773_144_000.0, 0.1, 1e22, 1e-7, -0.0), "item_a84912ca445e"),
        ((True, False, None), "item_f54a28e3210f"),
        (("a", 1, ("b", [2.5]), {"z": 1, "a": {"y": None, "b": ()}}), "item_91afc30a726f"),
    ],
    ids=["none", "text", "numbers", "constants", "nested"],
)
def test_ids_stay_those_that_earlier_releases_stored(parts, stored):
    assert derive("item", *parts) == stored
