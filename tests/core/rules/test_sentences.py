"""The grammar, on model-labelled sentences."""

import json
from datetime import UTC
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.accuracy import LABELLED, offered, score_outcomes
from omadigest.adapters.config import packaged
from omadigest.core.rules.checks import hides
from omadigest.core.rules.description import describe
from omadigest.core.rules.known import Known
from omadigest.core.rules.phrases.parser import read_sentence
from omadigest.core.rules.phrases.tokens import Names
from omadigest.core.views.rules import known_names
from tests.support.world import START, World, packaged_config

LINES = Path(__file__).with_name("sentences.txt").read_text().splitlines()
CASES = [line.split(" => ") for line in LINES if line and not line.startswith("#")]
RULES = [sentence for sentence, label in CASES if label[0] not in "-?"]


@cache
def names():
    return Names(packaged.vocabulary(), Known(packaged_config(), ()), START)


def said_back(sentence):
    reading = read_sentence(sentence, names())
    if rule := offered(reading, names()):
        words = describe(rule, names().known.apps, UTC)
        return " | ".join(filter(None, [words, " ".join(reading.doubted_words)]))
    return "-" if reading.refusal or not reading.doubted_words else f"? {' '.join(reading.doubted_words)}"


def test_each_sentence_gives_its_rule():
    assert [
        (sentence, said_back(sentence)) for sentence, label in CASES if said_back(sentence) != label
    ] == []


@pytest.mark.parametrize("path", sorted(LABELLED.glob("sentences-*.json")), ids=lambda path: path.stem)
def test_sentences_in_many_voices_match_what_they_should(path):
    figures = score_outcomes(json.loads(path.read_bytes())).figures
    assert figures["right"] >= 0.9
    assert figures["wrong_and_acceptable"] == 0


@pytest.mark.parametrize(
    "ending", ["unless it is from Quinn", "except in #incidents", "on Fridays", "but not zorp", "if zorp"]
)
def test_a_limit_is_never_dropped_from_a_rule_that_hides(ending):
    def dropped(sentence):
        whole, limited = (
            read_sentence(each, names()) for each in (sentence, f"{sentence.rstrip('.!?')} {ending}")
        )
        return (
            hides(limited.action)
            and not limited.doubted_words
            and limited.scope == whole.scope
            and not whole.scope.when
        )

    assert list(filter(dropped, RULES)) == []


def test_a_reason_is_listed_as_unread_and_stops_nothing():
    reading = read_sentence("mute Spotify because my cat hates it", names())
    assert (reading.unread_words, reading.doubted_words) == (("because", "cat", "hates", "it"), ())


@pytest.mark.parametrize(
    ("sentence", "words"),
    [
        ("forward Slack to my phone", "cannot do that: “forward”"),
        ("mute Slack when I'm at the office", "cannot tell “when I'm at the office”"),
        ("don't store Signal messages", "Settings → Privacy"),
        ("raise anything from my boss", "does not know who “boss” is"),
    ],
)
def test_what_no_rule_can_do_is_refused_by_name(sentence, words):
    assert words in read_sentence(sentence, names()).refusal


def test_a_near_miss_is_asked_about():
    world = World()
    world.say("general", "Marcus Webb", "hello")
    seen = Names(packaged.vocabulary(), known_names(world.broker), START)
    slip, other = (read_sentence(f"mute {name}", seen) for name in ("Marcsu", "Markus"))
    assert (slip.scope.match.people, slip.doubted_words) == (("Marcus Webb",), ())
    assert (other.hints, other.doubted_words) == (("Did you mean Marcus Webb?",), ("Markus",))


def test_a_seen_group_may_be_named_in_plain_words():
    popup = {"id": "meme", "app_name": "discord", "summary": "moth (#memes, Off Topic)", "body": "look"}
    other = {"id": "help", "app_name": "discord", "summary": "fox (#help, Support)", "body": "hello"}
    case = {"text": "mute the Off Topic server", "outcome": "mute", "hits": ["meme"], "misses": ["help"]}
    assert score_outcomes({"world": [popup, other], "sentences": [case]}).misses == []


@settings(derandomize=True, max_examples=500, deadline=None)
@given(
    st.lists(
        st.sampled_from(sorted({word for s in RULES for word in s.split()})) | st.text(max_size=4), max_size=9
    )
)
def test_any_words_give_an_action_or_a_reason(words):
    reading = read_sentence(" ".join(words), names())
    assert (reading.action is None) == bool(reading.refusal)
