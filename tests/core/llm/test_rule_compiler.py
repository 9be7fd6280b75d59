"""What is made of a model's draft of a rule."""

import json

import pytest

from omadigest.adapters.config import packaged
from omadigest.core.llm.rule_compiler import compile_rule
from omadigest.core.llm.schema import UnusableAnswerError
from omadigest.core.records.rule import Match, Period
from omadigest.core.rules.known import Known
from omadigest.core.rules.phrases.parser import read_sentence
from omadigest.core.rules.phrases.tokens import Names
from omadigest.core.rules.previews import Draft
from tests.support.world import START, packaged_config


def compiled(sentence, **policy):
    names = Names(packaged.vocabulary(), Known(packaged_config(), ()), START)
    answer = json.dumps({"emit_attention_policy": policy})
    return compile_rule(answer, sentence, read_sentence(sentence, names), Draft(), names)


@pytest.mark.parametrize(
    ("policy", "reason"),
    [
        ({"action": "none"}, "no rule"),
        ({"action": "run"}, "form that was asked for"),
        ({"action": "ignore", "apps": ["Signal"]}, "not in the sentence"),
        ({"action": "ignore", "terms": ["invoice"]}, "not in the sentence"),
    ],
)
def test_an_invented_draft_is_refused(policy, reason):
    with pytest.raises(UnusableAnswerError, match=reason):
        compiled("Slack should zip it", **policy)


def test_a_kind_of_app_becomes_its_apps():
    draft = compiled("round up the snail post", action="digest", app_kinds=["mail"]).draft
    assert "thunderbird" in draft.match.apps
    assert draft.template == "general"


def test_no_word_is_dropped_silently():
    result = compiled("digest Slack frobs zonkly", action="digest", unread_words=["zonkly", "invented"])
    assert (result.unread_words, result.doubted_words) == (("zonkly",), ("frobs",))


@pytest.mark.parametrize(
    ("sentence", "policy", "word"),
    [
        ("mute Slack except threads", {}, "threads"),
        ("mute Slack except huddles", {"terms": ["huddles"]}, "huddles"),
        ("mute zorp emails", {"apps": ["zorp"], "app_kinds": ["mail"]}, "zorp"),
        ("mute Slack after dusk", {"hours": "19:00-06:00"}, "dusk"),
        ("shoosh ben on Slack", {}, "ben"),
        ("shoosh flagged mail", {}, "flagged"),
    ],
)
def test_a_model_cannot_explain_a_limit_away(sentence, policy, word):
    assert word in compiled(sentence, action="ignore", **policy).unread_words


def test_a_model_drafts_people_places_exceptions_and_times():
    draft = compiled(
        "big up whatever quinn drops into ops past supper, bots aside, this sprint",
        action="raise",
        people=["quinn"],
        places=["ops"],
        unless=[{"flags": ["bots"]}],
        hours="19:00-06:00",
        until="2026-03-11T09:30",
    ).draft
    assert (draft.match.people, draft.match.places, draft.unless) == (
        ("quinn",),
        ("ops",),
        (Match(bots=True),),
    )
    assert (draft.when, draft.until) == (Period(hours="19:00-06:00"), START + 86400)


def test_a_model_may_say_that_an_unknown_word_is_a_person():
    result = compiled("mute ben on Slack", action="ignore", people=["ben"])
    assert (result.draft.match, result.unread_words) == (Match(apps=("slack",), people=("ben",)), ())


def test_a_model_cannot_add_to_what_is_hidden():
    result = compiled("shoosh Slack", action="ignore", apps=["Slack"], app_kinds=["chat"])
    assert (result.draft.match.apps, result.unread_words) == (("slack",), ())
