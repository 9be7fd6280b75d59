"""The phrase parser, on model-labelled sentences."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from omadigest.adapters.config import packaged
from omadigest.core.records.rule import Match, Rule, RuleAction
from omadigest.core.records.vocabulary import Intent, Source, Urgency
from omadigest.core.rules.apps import Apps
from omadigest.core.rules.description import describe
from omadigest.core.rules.phrases.parser import read_sentence
from tests.support.world import packaged_config

LINES = Path(__file__).with_name("sentences.txt").read_text().splitlines()
CASES = [line.split(" => ") for line in LINES if line and not line.startswith("#")]
RULES = [sentence for sentence, label in CASES if label != "-"]


@cache
def names():
    return Apps(packaged_config(), ()).names(packaged.vocabulary())


def written(reading):
    match = reading.match
    marked = {
        "": match.apps,
        ":": match.intents,
        "!": match.urgencies,
        "@": match.sources,
        "=": match.entities,
    }
    values = {f"{mark}{value}" for mark, field in marked.items() for value in field}
    values |= {f'"{term}"' for term in match.terms}
    return values | {
        f"{mark}{value}" for mark, value in ((">", reading.template), ("^", reading.priority)) if value
    }


def spelt_out(values):
    kinds = {app for value in values if value[0] == "*" for app in names().kinds[value[1:]]}
    left_out = {value[1:] for value in values if value[0] == "~"}
    others = {f":{intent}" for intent in Intent if left_out and intent not in left_out}
    return {value for value in values if value[0] not in "*~"} | kinds | others


@pytest.mark.parametrize(("sentence", "label"), CASES, ids=[sentence for sentence, _ in CASES])
def test_a_sentence_gives_its_draft(sentence, label):
    reading = read_sentence(sentence, names())
    if label == "-":
        assert reading.action is None
        assert reading.refusal
        return
    draft, _, unread = label.partition(" | ")
    action, *values = re.findall(r'"[^"]+"|\S+', draft)
    assert (reading.action, written(reading)) == (action, spelt_out(values))
    assert set(unread.split()) <= set(reading.unread_words)
    assert bool(reading.unread_words) == bool(unread), reading.unread_words


@pytest.mark.parametrize(
    "ending", ["unless it is from Quinn", "except in #incidents", "on Fridays", "but not zorp"]
)
def test_a_limit_that_cannot_be_expressed_is_never_dropped(ending):
    readings = {sentence: read_sentence(f"{sentence.rstrip('.!?')} {ending}", names()) for sentence in RULES}
    assert [
        sentence for sentence, reading in readings.items() if reading.action and not reading.unread_words
    ] == []


@settings(derandomize=True, max_examples=500, deadline=None)
@given(
    st.lists(
        st.sampled_from(sorted({word for s in RULES for word in s.split()})) | st.text(max_size=4), max_size=9
    )
)
def test_any_words_give_an_action_or_a_reason(words):
    reading = read_sentence(" ".join(words), names())
    assert (reading.action is None) == bool(reading.refusal)


def some(*values):
    return st.lists(st.sampled_from(values), unique=True, max_size=2).map(tuple)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.sampled_from(RuleAction),
    st.builds(
        Match,
        apps=some("slack", "teams", "google-calendar", "news.example.com"),
        sources=some(*Source),
        intents=some(*Intent) | st.just(tuple(Intent)[1:]),
        urgencies=some(*Urgency),
        entities=some("gh:acme/api", "gl:acme/web", "task:PAY", "task:PAY-311"),
        terms=some("lunch", "not now"),
    ),
)
def test_a_description_reads_back_as_its_rule(action, match):
    """The editor puts the form's description in the sentence field, where typing goes on from it."""
    template = "review-queue" if action is RuleAction.DIGEST else None
    rule = Rule(id="", name="", action=action, match=match, template=template)
    reading = read_sentence(describe(rule, Apps(packaged_config(), ()).label), names())
    expected = replace(reading, action=action, match=match, template=template)
    assert (reading.action, written(reading), reading.unread_words) == (action, written(expected), ())
