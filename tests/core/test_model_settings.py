"""Which addresses are allowed, and which models count as local."""

import pytest

from omadigest.api.errors import BadInputError
from omadigest.core.documents import validated
from omadigest.core.records.vocabulary import Audience
from omadigest.core.settings.model import ModelSettings


@pytest.mark.parametrize(
    ("url", "name", "local", "audience"),
    [
        ("http://127.0.0.1:8080/v1", "m", True, Audience.LOCAL),
        ("HTTP://LocalHost/v1/", "m", True, Audience.LOCAL),
        ("http://[::1]:8080/v1", "m", True, Audience.LOCAL),
        ("http://127.0.0.1:8080/v1", "m", False, Audience.REMOTE),
        ("http://127.0.0.1:11434/v1", "gpt-oss:120b-cloud", True, Audience.REMOTE),
        ("https://models.example/v1", "m", True, Audience.REMOTE),
        ("https://127.0.0.1.example/v1", "m", True, Audience.REMOTE),
        ("https://localhost.example/v1", "m", True, Audience.REMOTE),
        ("https://192.0.2.7/v1", "m", True, Audience.REMOTE),
    ],
)
def test_local_takes_a_loopback_address_and_the_users_word(url, name, local, audience):
    assert ModelSettings(url=url, name=name, local=local).audience is audience


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"url": "models.example/v1"}, "must look like"),
        ({"url": "file:///models"}, "must look like"),
        ({"url": "http://127.0.0.1:port/v1"}, "must look like"),
        ({"url": "http://models.example\\@127.0.0.1/v1"}, "must look like"),
        ({"url": "https://me:sk-invented@models.example/v1"}, "keyring"),
        ({"url": "https://models.example/v1?key=sk-invented"}, "keyring"),
        ({"url": "http://models.example/v1"}, "allow_http"),
        ({"key_env": "sk-invented"}, "not the key"),
        ({"key_env": "gsk_" + "Invented0" * 4}, "not the key"),
        ({"remote_seconds": float("nan")}, "remote_seconds"),
    ],
)
def test_an_unsafe_setting_is_refused_without_repeating_a_key(values, words):
    with pytest.raises(BadInputError, match=words) as refusal:
        validated(ModelSettings, values)
    assert "sk-invented" not in str(refusal.value)


def test_plain_http_is_allowed_by_consent_and_a_pasted_path_is_trimmed():
    settings = ModelSettings(url=" http://models.example/v1/chat/completions ", allow_http=True)
    assert (settings.url, settings.server) == ("http://models.example/v1", "http://models.example:80")
