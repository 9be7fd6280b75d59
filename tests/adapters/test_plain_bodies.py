from types import SimpleNamespace

import pytest

from omadigest.adapters.bus import routes
from omadigest.core.text.cleaning import clean

TYPED = "use <b>this</b> &amp; the <img src='x'> tag\nthanks"


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({"body": TYPED, "markup-body": "<b>one</b> line"}, TYPED),
        ({"markup-body": "<b>one</b> line"}, "one line"),
    ],
)
def test_an_applications_plain_body_is_preferred_and_stays_as_typed(fields, text):
    call = SimpleNamespace(
        kind=routes.CALL,
        destination=routes.GTK,
        interface=routes.GTK,
        signature="ssa{sv}",
        body=["org.example.App", "1", fields],
    )
    assert clean(routes.read(call, {}).body, 100) == text
