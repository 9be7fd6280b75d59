from dataclasses import FrozenInstanceError

import pytest

from omadigest.core.records.progress import DayTotals


def test_a_record_cannot_be_changed_in_place():
    with pytest.raises(FrozenInstanceError):
        DayTotals().received = 1
