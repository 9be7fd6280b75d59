from dataclasses import astuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from omadigest.core import limits
from omadigest.core.classify.entities import find_entities
from omadigest.core.groups.grouping import Groups
from omadigest.core.intake.secrets.masking import mask
from omadigest.core.quiet.live import live_kind
from omadigest.core.records.vocabulary import Cue, Privacy
from omadigest.core.text.cleaning import clean
from tests.support.reading import popup, read, reader
from tests.support.world import packaged_config

SEEDED = settings(derandomize=True, deadline=None, max_examples=200, database=None)
APPS = st.sampled_from(
    [
        "Slack",
        "Telegram",
        "Zulip",
        "Thunderbird",
        "KMail",
        "Chromium",
        "KDE Connect",
        "GSConnect",
        "kitty",
        "",
    ]
)
FRAGMENTS = [
    "a", "A1", "1 ", "1-", "a-", "a.", "a/", "a/b#", "a/b!", "[a/b] ", "<a ", '<a href="', "<b x=y ", "&#",
    "\x1b]", "\u200d", "code ", "code 1234 ", "password ", "key=", "https://", "https://a.b/)", "(", " ",
    "\n", "A-1 ", "eyJ", "验证码1", '"', "a@", "?token", "Aa-", "İ", "\ud800", "<b>x</b>\n", ": ", "…",
    "pw ", "密码", "echo ", "[a/b] issue ", "#1 a\n", "github.com/", "aa_", "door 1234 ", "-u a ",
]  # fmt: skip
TEXT = st.lists(st.sampled_from(FRAGMENTS) | st.text(st.characters(), max_size=4), max_size=12).map("".join)


@SEEDED
@given(
    APPS | TEXT, TEXT, TEXT, st.dictionaries(st.sampled_from(["entry", "x_kde_origin_name", "value"]), TEXT)
)
def test_any_text_gives_an_item(app, title, body, hints):
    notification = popup(app, title, body, **hints)
    item = read(notification)
    live_kind(notification, *reader().glance(notification, item.origin), packaged_config())
    assert item.app
    assert item.noise or item.intent
    assert (Groups().place(item).group is None) is item.noise
    assert "\x1b" not in (item.app + item.origin.label + item.title + item.body).encode().decode()


@SEEDED
@given(TEXT, TEXT)
def test_the_text_of_a_counted_item_changes_nothing(title, body):
    counted = read(popup("Signal", title, body), privacy=Privacy.COUNT)
    assert counted == read(popup("Signal"), privacy=Privacy.COUNT)


@SEEDED
@given(
    APPS,
    st.sampled_from(
        ["Your code is {}.", "{} ist dein Sicherheitscode", "验证码{}，请勿告诉他人", "password: {}"]
    ),
    st.tuples(st.sampled_from(["48", "4829", "ABC-", "K7P", "604 "]), st.integers(100, 999)),
    st.booleans(),
)
def test_a_secret_reaches_no_field(app, wording, pieces, in_title):
    secret = "".join(map(str, pieces))
    text = wording.format(secret)
    item = read(popup(app, text, "Thanks") if in_title else popup(app, "Acme", text))
    assert secret.lower() not in str(astuple(item)).lower()
    assert Cue.SECRET in item.cues


def test_huge_text_is_cut_to_the_limits():
    item = read(popup("x" * 10**6, "t " * 10**6, "b " * 10**6))
    assert len(item.app) <= limits.APP_NAME_LENGTH
    assert (len(item.title), len(item.body)) == (limits.TITLE_LENGTH, limits.BODY_LENGTH)
    assert item.body.endswith("…")


@pytest.mark.timeout(60)
@pytest.mark.parametrize("fragment", FRAGMENTS, ids=ascii)
def test_work_is_linear_on_hostile_text(fragment):
    """At twelve times the limit, a pattern that took quadratic time would need minutes."""
    size = 12 * limits.BODY_LENGTH
    hostile = "password code https://example.com/" + fragment * (size // len(fragment))
    assert len(clean(hostile, size)) <= size
    assert len(find_entities(hostile)) <= limits.ITEM_ENTITIES
    assert len(mask("", hostile, packaged_config().secrets)[1]) <= len(hostile)
