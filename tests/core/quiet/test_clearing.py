from dataclasses import replace

import pytest

from omadigest.core.quiet.clearing import next_distraction
from omadigest.core.records.arrival import Notification
from omadigest.core.records.rule import Match, Rule, RuleAction
from tests.support.world import START, packaged_config

NAG = Notification(app_name="PhotoFix", summary="Enjoying PhotoFix?", body="Rate us in the store!")
PROMOTION = Notification(
    app_name="Shop", summary="Flash sale", body="50% off everything, today only. Shop now!"
)


def found(*popups, tried=frozenset(), **config):
    return next_distraction(dict(enumerate(popups)), tried, replace(packaged_config(), **config), START)


@pytest.mark.parametrize(
    ("actions", "declining"),
    [
        ((), None),
        ((("rate", "Rate now"), ("no", "No thanks")), "no"),
        ((("yes", "OK"), ("gone", "Close account")), None),
        ((("default", "Dismiss"),), None),
    ],
)
@pytest.mark.parametrize("popup", [NAG, PROMOTION])
def test_only_a_button_that_declines_is_pressed(popup, actions, declining):
    assert found(replace(popup, actions=actions)).declining == declining


@pytest.mark.parametrize(
    "popup",
    [
        replace(NAG, actions=(("inline-reply", "Reply"),)),
        replace(NAG, hints={"x-kde-reply-placeholder-text": "Reply"}),
        replace(NAG, actions=tuple((key, key) for key in "abcd")),
        replace(NAG, app_name="Signal"),
        Notification(app_name="Slack", summary="[acme] in #ux", body="Mira: the rate us banner is live"),
        Notification(app_name="backup", summary="Backup failed", actions=(("x", "Dismiss"),)),
        Notification(app_name="timer", summary="Tea is ready", actions=(("x", "Dismiss"),)),
    ],
)
def test_what_may_matter_is_left(popup):
    assert found(popup) is None


def test_what_a_rule_names_or_was_tried_is_left():
    rule = Rule(id="r", name="PhotoFix", action=RuleAction.HOLD, match=Match(apps=("photofix",)))
    assert found(NAG, rules=(rule,)) is None
    assert found(NAG, tried={0}) is None


def test_the_surest_goes_first():
    assert found(NAG, replace(NAG, actions=(("no", "Not now"),))).popup == 1
