import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from omadigest.adapters.config import packaged
from omadigest.api.errors import BadInputError
from omadigest.core import limits
from omadigest.core.classify.meaning import understand
from omadigest.core.classify.message import Message
from omadigest.core.records.vocabulary import AppKind, Intent
from omadigest.core.text.languages import Languages
from omadigest.core.text.phrases import expand
from omadigest.core.text.senses import Sense
from tests.support.wording import BERLIN, TUESDAY_MORNING, meaning_of

DOCUMENTS = packaged.documents("languages/*.toml")
PHRASES = sorted(
    entry
    for document in DOCUMENTS.values()
    for listing in (*document["words"].values(), *document["time"].values())
    for entry in re.split("[,\n]", listing)
    if "(" not in entry
)
TIME_PIECES = [
    "at",
    "in",
    "am",
    "pm",
    "h",
    "utc",
    "+",
    "-",
    ":",
    ".",
    "/",
    "T",
    "Z",
    "時",
    "半",
    "halb",
    "2026-03-10",
]


def test_choices_are_spelled_out():
    assert list(expand("fail(|ed), (a|the (big|)) End\n")) == [
        "fail",
        "failed",
        "a end",
        "the big end",
        "the end",
    ]


@pytest.mark.parametrize(
    ("document", "fault"),
    [
        ({"colour": "red"}, "'colour' is not a known key"),
        ({"words": {"failures": "x"}}, "'failures' is not a class of words"),
        ({"words": {"failure": ["x"]}}, "'failure' must be a string"),
        ({"words": "x"}, "'words' must be a table"),
        ({"words": {"failure": "ok, fail(ed, more"}}, "brackets of 'fail.ed'"),
        ({"time": {"SOON": "x"}}, "'SOON' is not a form of time"),
    ],
)
def test_a_faulty_file_is_named_with_its_fault(document, fault):
    with pytest.raises(BadInputError, match=f"Dutch.*{fault}"):
        Languages.parse([{"name": "Dutch", **document}])


def test_a_new_language_needs_only_a_file():
    dutch = {"common": "de niet", "words": {"thing": "bouw", "success": "gelukt", "negation": "niet"}}
    languages = Languages.parse([*DOCUMENTS.values(), dutch])
    message = Message(kind=AppKind.CHAT, text="De bouw is niet gelukt")
    assert understand(message, languages, names=(), at=0, zone=BERLIN).intent is Intent.FAILURE


@pytest.mark.parametrize("code", DOCUMENTS)
def test_each_language_has_every_class_that_its_grammar_allows(code):
    optional = {Sense.NEGATION_AFTER, Sense.SUPPOSING_AFTER, Sense.QUESTION, Sense.ORDER}
    optional |= {Sense.FILLER, Sense.REMEDY, Sense.CHANGE}
    assert {sense.value for sense in set(Sense) - optional} <= DOCUMENTS[code]["words"].keys()


def assert_sound(meaning):
    if meaning.event_at is not None:
        assert meaning.intent in (Intent.MEETING, Intent.DEADLINE)
        assert abs(meaning.event_at - TUESDAY_MORNING.timestamp()) <= limits.DUE_AHEAD
    assert not meaning.promo or meaning.intent is Intent.UPDATE


def jumble(pieces):
    return st.lists(st.tuples(pieces, st.sampled_from(["", " ", " ", ", ", "?"])), max_size=12).map(
        lambda pairs: "".join(piece + gap for piece, gap in pairs)
    )


WORDING = st.text() | jumble(st.sampled_from(PHRASES) | st.integers(0, 99).map(str))


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    WORDING,
    st.sampled_from(AppKind),
    WORDING,
    st.text(max_size=20),
    st.lists(st.text(max_size=5), max_size=2),
)
def test_any_text_has_a_meaning(text, kind, heading, author, names):
    assert_sound(meaning_of(text, kind, heading=heading, author=author, names=names))


@settings(derandomize=True, deadline=None, max_examples=500)
@given(
    jumble(
        st.sampled_from(TIME_PIECES) | st.integers(0, 99).map(str) | st.from_regex(r"\d\d", fullmatch=True)
    )
)
def test_any_jumble_of_numbers_is_a_near_time_or_none(text):
    assert_sound(meaning_of(text, AppKind.CALENDAR))


@pytest.mark.parametrize(
    "unit", ["not ", "no error ", "1", "1:", "at 1 ", "12:99 ", "a@", "/a", "会議", "moved from "]
)
def test_the_longest_repetitive_text_has_a_meaning(unit):
    text = (unit * limits.BODY_LENGTH)[: limits.BODY_LENGTH]
    assert meaning_of(text, AppKind.CALENDAR, heading=text[: limits.TITLE_LENGTH]).intent is Intent.MEETING
