"""What is made of a model's draft of a rule."""

import json

import pytest

from omadigest.adapters.config import packaged
from omadigest.core.llm.rule_compiler import compile_rule
from omadigest.core.llm.schema import UnusableAnswerError
from omadigest.core.rules.apps import Apps
from omadigest.core.rules.phrases.parser import read_sentence
from omadigest.core.rules.previews import Draft
from tests.support.world import packaged_config


def compiled(sentence, **policy):
    names = Apps(packaged_config(), ()).names(packaged.vocabulary())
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
        ("mute Slack except DMs", {}, "DMs"),
        ("mute Slack except DMs", {"terms": ["DMs"]}, "except"),
        ("mute Slack from Ben", {"terms": ["Ben"]}, "Ben"),
        ("mute messages from Dana", {"apps": ["Dana"]}, "Dana"),
        ("mute LinkedIn emails", {"apps": ["LinkedIn"], "app_kinds": ["mail"]}, "LinkedIn"),
        ("Slack should zip it after 6pm", {}, "6pm"),
        ("shoosh ben on Slack", {}, "ben"),
        ("shoosh flagged mail", {}, "flagged"),
        ("tell me about Slack on Fridays", {}, "Fridays"),
    ],
)
def test_a_model_cannot_explain_a_limit_away(sentence, policy, word):
    assert word in compiled(sentence, action="ignore", **policy).unread_words


def test_a_model_cannot_add_to_what_is_hidden():
    result = compiled("shoosh Slack", action="ignore", apps=["Slack"], app_kinds=["chat"])
    assert (result.draft.match.apps, result.unread_words) == (("slack",), ())
