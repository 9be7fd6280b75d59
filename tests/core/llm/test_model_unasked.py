"""What the broker makes of a model's answers in a review that the user did not ask for."""

import json

import pytest

from omadigest.core import limits
from omadigest.core.llm import reasons
from omadigest.core.records.vocabulary import Mode, Trigger
from tests.core.llm.test_model_reviews import PULL
from tests.support.model import LOCAL, ModelWorld, digest_of, step, told
from tests.support.world import entries_of


def failure(**options):
    world = ModelWorld(**options)
    world.report("Deploy failed: health check timed out")
    world.wait(limits.SETTLE + 1)
    return world


def test_a_hold_comes_back_until_it_runs_out():
    world = failure(schedule=[])
    for _ in range(limits.WATCH_REVISITS):
        assert "hold" in world.shown["allowed"]
        world.answer(step("hold", groups=["g1"], minutes=10, reason="in_progress"))
        assert (len(world.state.watches), len(world.open), world.digests) == (1, 1, [])
        world.wait(10 * limits.MINUTE + 1)
    assert "hold" not in json.dumps(world.asked[-1].question.schema)
    world.answer(step("hold", groups=["g1"], minutes=10, reason="in_progress"))
    assert (len(world.state.watches), len(world.digests)) == (0, 1)


def test_what_a_hold_leaves_is_digested_at_once():
    world = ModelWorld()
    held = world.report("Deploy failed")
    world.report("Please approve the budget", app="forms", category="review")
    world.wait(limits.SETTLE + 1)
    digest = world.answer(step("hold", groups=["g1"], minutes=10, reason="in_progress"))
    assert (len(entries_of(digest)), world.pending) == (1, [held.id])


@pytest.mark.parametrize(("detail", "is_kept"), [("", True), ("Call 555-0142.", False)])
def test_an_alert_is_grounded_too(detail, is_kept):
    world = failure()
    world.answer(step("alert", groups=["g1"], headline="The deploy failed its health check", detail=detail))
    (alert,) = world.alerts
    assert (alert.title == "The deploy failed its health check") is is_kept
    assert "555" not in alert.body


def test_it_cannot_alert_about_chat_or_a_popup_that_was_seen():
    for arrive in (
        lambda world: world.dm("Tomas", "can you send the export?"),
        lambda world: world.notify("GitHub", PULL, "CI failed"),
    ):
        world = ModelWorld()
        arrive(world)
        while not world.asked:
            world.wait(10)
        world.answer(step("alert", groups=["g1"], headline="Look"))
        assert (world.alerts, len(world.digests)) == ([], 1)
        assert "It proposed an alert" in world.note


def test_it_cannot_alert_once_focus_has_begun():
    world = failure()
    world.set_mode(Mode.FOCUS)
    world.answer(step("alert", groups=["g1"], headline="The deploy failed"))
    assert not world.alerts


def test_what_is_urgent_goes_to_the_builtin_judge():
    world = ModelWorld()
    world.remind("Design review", 5)
    world.wait(limits.SETTLE + 1)
    assert (world.asked, len(world.digests), world.note) == ([], 1, reasons.URGENT)


def test_event_prep_waits_only_until_ten_minutes_before():
    world = ModelWorld(model={**LOCAL, "local_seconds": limits.MODEL_LONGEST_WAIT})
    world.remind("Design review", 30)
    world.wait(20 * limits.MINUTE - 1)
    assert (len(world.asked), world.digests) == (1, [])
    world.wait(1)
    assert ([digest.template for digest in world.digests], world.note) == (["event-prep"], reasons.URGENT)


def test_past_the_budget_only_plus_reaches_the_model():
    world = ModelWorld(schedule=["20:00"])
    for number in range(limits.REVIEWS_PER_DAY + 1):
        world.report(f"Job {number} failed")
        world.wait(5 * limits.MINUTE)
    world.wait(12 * limits.HOUR)
    assert len(world.asked) == limits.REVIEWS_PER_DAY
    assert (world.digests[-1].trigger, world.note) == (Trigger.SCHEDULE, reasons.OVER_BUDGET)
    world.report("Backup failed")
    assert world.review(digest_of(told("g1", "The backup failed")))["author"] == "scripted"
