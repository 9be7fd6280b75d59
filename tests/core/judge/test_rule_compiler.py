"""What is made of a model's draft of a rule."""

import json

import pytest

from omadigest.adapters.config import packaged
from omadigest.core.judge.model.rule_compiler import compile_rule
from omadigest.core.judge.model.schema import UnusableAnswerError
from omadigest.core.rules.apps import Apps
from omadigest.core.rules.phrases.parser import read_sentence
from omadigest.core.rules.previews import Draft
from tests.support.world import packaged_config


def compiled(sentence, **policy):
    names = Apps(packaged_config(), ()).names(packaged.vocabulary())
    answer = json.dumps({"emit_attention_policy": policy})
    return compile_rule(answer, sentence, read_sentence(sentence, names), Draft(), names.kinds)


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
    result = compiled("mute Slack frobs zonkly", action="ignore", unread_words=["zonkly", "invented"])
    assert result.unread_words == ("zonkly",)
    assert "frobs" in (*result.doubted_words, *result.draft.match.terms)
