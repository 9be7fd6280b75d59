from dataclasses import replace

import pytest

from omadigest.core.judge.salience import needs_user
from omadigest.core.judge.story import tell
from tests.support.reading import popup, read


def direct(text):
    return read(popup("Slack", "[acme] from Ana", text))


def in_a_room(text):
    return read(popup("Slack", "[acme] in #eng", f"Ana: {text}"))


@pytest.mark.parametrize(
    ("text", "alone", "among_others"),
    [
        ("can you send the plan?", True, False),
        ("@sam can you send the plan?", True, True),
        ("the api is down", True, True),
        ("approved acme/api#12", True, False),
        ("merged acme/api#12", False, False),
        ("pizza later?", False, False),
        ("never mind, found it", False, False),
    ],
)
def test_what_needs_the_user_depends_on_who_is_listening(text, alone, among_others):
    assert (needs_user(direct(text)), needs_user(in_a_room(text))) == (alone, among_others)


def test_an_approved_change_waits_until_it_is_merged():
    approved = direct("approved acme/api#12")
    merged = replace(direct("merged acme/api#12"), id="n2")
    assert tell([approved]).asks == (approved,)
    assert tell([approved, merged]).asks == ()
