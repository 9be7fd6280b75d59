"""What a model is told of who wrote to whom, and that the user's word outranks its own."""

import pytest

from omadigest.adapters import paths
from omadigest.core import limits
from omadigest.core.records.assessment import Addressee, Writer
from omadigest.core.records.people import Tier, Verdict
from tests.support.model import LOCAL, REMOTE, ModelWorld, digest_of, step, told
from tests.support.world import entries_of

WARM = "the kiln is warm today"


def shown_items(world):
    world.press_plus()
    return [item for group in world.shown["groups"] for item in group["items"]]


def test_it_is_given_the_facts_of_each_item_and_its_prompt_explains_them():
    world = ModelWorld(schedule=[])
    world.broker.set_tier("Mira", Tier.VIP, world.now)
    world.dm("Mira", "hello")
    world.jump(2 * limits.DAY)
    world.deliver()
    world.dm("Mira", "can you sign the contract?")
    world.say("ops", "Bo", "@here the lift is being serviced")
    direct, in_room = shown_items(world)
    facts = {"author": "Mira", "by": "person", "to": "me", "direct": True, "known": True, "author_days": 2}
    assert direct.items() >= facts.items()
    assert in_room.items() >= {"author": "Bo", "place": "#ops", "to": "everyone"}.items()
    assert in_room.keys().isdisjoint({"direct", "known"})
    said = (Addressee.ME, Addressee.EVERYONE, Addressee.OTHER, *Writer)
    for word in (*facts, "place", "follows_up", *said):
        assert f"`{word}`" in (paths.DATA / "prompts/review.md").read_text()


@pytest.mark.parametrize(("model", "to"), [(LOCAL, "other"), (REMOTE, None)])
def test_a_remote_model_does_not_learn_that_a_name_writes_in_another_app(model, to):
    world = ModelWorld(model=model)
    world.set_privacy("slack", "share")
    world.notify("Discord", "Teodora", "hello")
    world.say("ops", "Bo", "Teodora will bring the ladder")
    assert [item.get("to") for item in shown_items(world) if item["app"] == "Slack"] == [to]


@pytest.mark.parametrize(("phone", "is_told"), [("share", True), ("local", False)])
def test_a_remote_model_gets_a_persons_history_only_if_all_of_it_is_shared(phone, is_told):
    world = ModelWorld(model=REMOTE, schedule=[])
    world.set_privacy("slack", "share")
    world.set_privacy("kdeconnect", phone)
    world.notify("KDE Connect", "Slack", "Mira: can you sign the contract?")
    world.broker.done([world.open[0].id], world.now)
    world.jump(2 * limits.DAY)
    world.dm("Mira", WARM)
    (item,) = shown_items(world)
    assert ("known" in item, "author_days" in item, item["direct"]) == (is_told, is_told, True)


def test_it_cannot_alert_about_what_the_user_said_can_wait():
    world = ModelWorld()
    item = world.report("Deploy failed: health check timed out")
    world.broker.correct(item.id, Verdict.CAN_WAIT, world.now)
    world.wait(limits.SETTLE + 1)
    world.answer(step("alert", groups=["g1"], headline="The deploy failed its health check"))
    assert (world.alerts, len(world.open)) == ([], 1)
    assert "can wait" in world.note


def test_it_cannot_raise_what_was_turned_down_by_joining_it_to_a_need():
    world = ModelWorld()
    turned_down = world.dm("Mira", WARM)
    world.broker.correct(turned_down.id, Verdict.NOT_FOR_ME, world.now)
    ask = world.dm("Bo", "can you empty the kiln?")
    digest = world.review(digest_of(told("g1 g2", "Bo asks you to empty the kiln", f"Mira says {WARM}")))
    assert [entry.sources for entry in world.open] == [(ask.id,)]
    assert not any(entry["by_model"] for entry in entries_of(digest))


def test_what_it_raised_closes_when_its_author_is_muted():
    world = ModelWorld()
    world.dm("Mira", WARM)
    world.review(digest_of(told("g1", f"Mira says {WARM}")))
    assert [entry.by_model for entry in world.open] == [True]
    world.broker.set_tier("Mira", Tier.MUTED, world.now)
    assert world.open == []


def test_what_it_raised_closes_when_one_like_it_is_turned_down():
    world = ModelWorld()
    world.say("studio", "Mira", WARM)
    world.review(digest_of(told("g1", f"Mira says {WARM}")))
    assert [entry.by_model for entry in world.open] == [True]
    later = world.say("studio", "Mira", "the kiln is warm tonight")
    world.broker.correct(later.id, Verdict.NOT_FOR_ME, world.now)
    assert world.open == []
