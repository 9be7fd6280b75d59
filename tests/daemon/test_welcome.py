"""What the first run asks of the daemon."""

import pytest

from omadigest.api.errors import OmaDigestError


def test_each_test_notification_crosses_the_server_and_opens_an_entry(dunst, daemon):
    for _ in range(3):
        entry = daemon.call("TryNotification")["entry"]
        assert [each["id"] for each in daemon.call("Open")["entries"]] == [entry]
        daemon.call("Done", id=entry)
    assert {item["source"] for item in daemon.call("Items")["items"]} == {"notification"}


def test_a_test_with_no_server_says_so(daemon):
    with pytest.raises(OmaDigestError, match="No notification server"):
        daemon.call("TryNotification")
