import hashlib
import json

import pytest

from omadigest.core.ids import derive
from omadigest.core.records.vocabulary import Source


@pytest.mark.parametrize(
    "parts",
    [
        (),
        ('é "q" \\ \n 語 \ud800', "", Source.PUSH),
        (0, -7, 10**30, 1_773_144_000.0, 0.1, 1e22, 1e-7, -0.0),
        (True, False, None),
        ("a", 1, ("b", [2.5]), {"z": 1, "a": {"y": None, "b": ()}}),
    ],
    ids=["none", "text", "numbers", "constants", "nested"],
)
def test_an_id_is_the_hash_of_canonical_json(parts):
    """Ids are stored, so a faster way to derive them must give the same ones."""
    canonical = json.dumps(["item", *parts], separators=(",", ":"), sort_keys=True)
    assert derive("item", *parts) == f"item_{hashlib.blake2b(canonical.encode(), digest_size=6).hexdigest()}"
