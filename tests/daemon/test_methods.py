import pytest

from omadigest.api.errors import BadInputError


def test_bad_arguments_are_refused_by_name(daemon):
    for method, arguments, words in (
        ("Items", {"limit": -1}, "limit"),
        ("Items", {"colour": "red"}, "colour"),
        ("Done", {}, "id"),
        ("Done", {"id": "entry_0"}, "no entry"),
        ("Show", {"id": "x" * 5000}, "no digest"),
        ("Digest", {"template": "nope"}, "no template"),
        ("SetPrivacy", {"app": "slack", "mode": "open"}, "mode"),
        ("Forget", {"all": True, "history": True}, "one thing"),
        ("SetSetting", {"key": "schedule", "value": ["25:00"]}, "time of day"),
        ("Timeline", {"thread": "subject_0"}, "no such thread"),
    ):
        with pytest.raises(BadInputError, match=words):
            daemon.call(method, **arguments)
