from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from omadigest.api.errors import BadInputError
from omadigest.core.times.typed import typed_moment

ZONE = ZoneInfo("Europe/Berlin")
# Summer time begins two days later.
FRIDAY = datetime(2026, 3, 27, 16, tzinfo=ZONE).timestamp()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1h30m", "03-27 17:30"),
        ("1h 30", "03-27 17:30"),
        ("in 2 hours", "03-27 18:00"),
        ("1d", "03-28 16:00"),
        ("Tomorrow", "03-28 09:00"),
        ("tomorrow at 3pm", "03-28 15:00"),
        ("monday 9:00", "03-30 09:00"),
        ("14:30 tue", "03-31 14:30"),
        ("next week", "03-30 09:00"),
        ("friday", "04-03 09:00"),
        ("friday 17:00", "03-27 17:00"),
        ("9", "03-28 09:00"),
        ("this evening", "03-27 18:00"),
        ("2026-04-02", "04-02 09:00"),
        ("2026-04-02 11:15", "04-02 11:15"),
        ("2026-04-02T11:15:00Z", "04-02 13:15"),
    ],
)
def test_a_moment_is_read_as_typed(typed, meant):
    assert f"{datetime.fromtimestamp(typed_moment(typed, FRIDAY, ZONE), ZONE):%m-%d %H:%M}" == meant


@pytest.mark.parametrize("typed", ["", "soon", "0m", "-1h", "25:00", "mo", "3 months", "2026-02-30"])
def test_anything_else_is_refused_with_examples(typed):
    with pytest.raises(BadInputError, match="monday 9:00"):
        typed_moment(typed, FRIDAY, ZONE)
