import pytest

from omadigest.api.errors import BadInputError
from omadigest.core import limits
from omadigest.core.records.people import Tier, Verdict
from omadigest.core.records.rule import Match, Rule, RuleAction
from omadigest.core.records.vocabulary import Mode
from omadigest.core.views.teaching import corrected_view, corrections_view, people_view
from tests.support.model import ModelWorld, digest_of, told
from tests.support.world import World

NIGHTLY = "Nightly export to the warehouse failed"


@pytest.fixture
def world():
    return World(Mode.FOCUS)


def correct(world, some_id, verdict):
    correction = world.broker.correct(some_id, Verdict(verdict), world.now)
    world.settle()
    return correction


@pytest.mark.parametrize("digested", [False, True])
def test_not_for_me_takes_effect_at_once_carries_over_and_ends_when_deleted(world, digested):
    world.say("deploys", "ci", f"{NIGHTLY} on acme/etl#1")
    if digested:
        world.plus()
    correction = correct(world, world.open[0].id, "not-for-me")
    assert world.open == []
    later = world.say("deploys", "ci", f"{NIGHTLY} on acme/etl#2")
    assert (world.open, later.assessment.because[0]) == (
        [],
        "you marked 1 like it from #deploys as not for you",
    )
    assert corrections_view(world.broker).corrections[0].affects == 1
    assert world.dm("Mira", "can you approve my form?").needs_user
    world.broker.delete_correction(correction.id, world.now)
    assert len(world.open) == 3


def test_needs_me_raises_a_row_under_rest_and_what_is_like_it_next_week(world):
    item = world.notify("kilnwatch", "Kiln 2 reached 900 degrees")
    assert world.plus()["rest"]
    correct(world, item.id, "needs-me")
    assert [entry.asks for entry in world.open] == [(item.id,)]
    world.restart(after=8 * limits.DAY)
    assert world.notify("kilnwatch", "Kiln 3 reached 1100 degrees").needs_user


def test_a_thumbs_down_takes_the_entry_off_the_list_and_teaches(world):
    world.notify("syncer", "Photo upload failed")
    world.broker.feedback(world.open[0].id, False, world.now)
    world.notify("syncer", "Video upload failed")
    assert world.open == []


def test_one_correction_never_silences_a_person(world):
    world.dm("Mira", "can you approve my form?")
    correct(world, world.open[0].id, "not-for-me")
    assert all(
        world.dm("Mira", text).needs_user
        for text in ("can you approve my other form?", "could you send the deck?")
    )


def test_no_correction_demotes_a_critical_notification_with_authority(world):
    item = world.notify("batsignal", "Battery critically low", urgency=2)
    for verdict in ("can-wait", "not-for-me"):
        correct(world, item.id, verdict)
        assert world.state.items[item.id].assessment.need == "alert"


def test_urgent_and_can_wait_decide_what_interrupts(world):
    correct(world, world.notify("kilnwatch", "Kiln 2 door sensor failed").id, "urgent")
    world.wait(limits.HOUR)
    later = world.notify("kilnwatch", "Kiln 3 door sensor failed")
    assert later.id in world.alerts[-1].sources
    correct(world, world.remind("Daily standup", 5).id, "can-wait")
    world.wait(limits.DAY)
    before = len(world.alerts)
    world.remind("Daily standup", 5)
    world.wait(limits.HOUR)
    assert len(world.alerts) == before


def test_a_correction_can_be_undone(world):
    world.notify("syncer", "Photo upload failed")
    world.plus()
    correct(world, world.open[0].id, "not-for-me")
    assert world.broker.undo(world.now).entries == world.open != []


def verdicts(world):
    return [each.verdict for each in corrections_view(world.broker).corrections]


@pytest.mark.parametrize(
    "said",
    [
        ["needs-me", "not-for-me"],
        ["not-for-me", "urgent"],
        ["urgent", "can-wait", "urgent"],
        ["not-for-me", "needs-me", "needs-me"],
        ["needs-me", "can-wait", "not-for-me"],
    ],
)
def test_undo_restores_the_corrections_that_one_replaced(world, said):
    item = world.notify("syncer", "Photo upload failed")
    world.plus()
    before = []
    for verdict in said:
        before.append((verdicts(world), world.state.items[item.id].assessment.need, len(world.open)))
        correct(world, item.id, verdict)
        world.wait(1)
    while before:
        world.broker.undo(world.now)
        assert (verdicts(world), world.state.items[item.id].assessment.need, len(world.open)) == before.pop()


@pytest.mark.parametrize("erase", ["forget_app", "delete_correction"])
def test_undo_restores_no_correction_that_was_erased(world, erase):
    item = world.dm("Zebulon", "can you feed the zebra?")
    correct(world, item.id, "not-for-me")
    correct(world, item.id, "urgent")
    getattr(world.broker, erase)("slack" if erase == "forget_app" else None, world.now)
    world.broker.undo(world.now)
    assert verdicts(world) == []


def test_a_bot_is_told_from_a_person(world):
    world.notify("Slack", "[acme] in #builds", "deploybot: Deployed ledger to staging")
    world.dm("Mira Holt", "hello")
    people = {person.name: person.automated for person in people_view(world.broker).people}
    assert people == {"deploybot": True, "Mira Holt": False}


def test_a_muted_person_needs_nothing_until_they_are_normal_again(world):
    world.dm("Mira Holt", "can you approve my form?")
    world.plus()
    world.broker.set_tier("mira", Tier.MUTED, world.now)
    assert world.open == []
    world.broker.set_tier("Mira Holt", Tier.NORMAL, world.now)
    assert len(world.open) == 1


def test_a_namesake_in_another_app_is_somebody_else_and_a_name_may_be_marked_in_advance(world):
    world.broker.set_tier("Mira", Tier.VIP, world.now)
    world.dm("Mira Holt", "hello")
    world.notify("discord", "Mira Holt", "hello")
    world.dm("Mira Vance", "hello")
    tiers = [(person.name, person.apps, person.tier) for person in people_view(world.broker).people]
    assert tiers[:2] == [("Mira Holt", ["Slack"], "vip"), ("Mira Holt", ["Discord"], "normal")]
    with pytest.raises(BadInputError, match="Mira Holt and Mira Vance"):
        world.broker.set_tier("Mira", Tier.MUTED, world.now)


@pytest.mark.parametrize("mode", ["count", "ignore"])
def test_erasure_reaches_both_lists_and_a_counted_app_teaches_nothing(world, mode):
    item = world.dm("Zebulon", "can you feed the zebra?")
    correct(world, item.id, "urgent")
    world.set_privacy("slack", mode)
    counted = world.dm("Zebulon", "can you feed the zebra again?")
    assert "zeb" not in world.everything_stored().lower()
    if counted:
        with pytest.raises(BadInputError, match="only counted"):
            correct(world, counted.id, "needs-me")


def test_both_lists_are_bounded_and_people_who_stop_writing_age_out(world, monkeypatch):
    monkeypatch.setattr(limits, "PEOPLE", 5)
    monkeypatch.setattr(limits, "CORRECTIONS", 3)
    world.broker.set_tier("Mira", Tier.VIP, world.now)
    for number in range(8):
        correct(world, world.dm(f"Person{number}", "hello").id, "not-for-me")
    assert (len(world.state.people), len(world.state.corrections)) == (5, 3)
    world.wait(limits.PERSON_AGE)
    assert [person.name for person in world.broker.people()] == ["Mira"]


def test_a_model_cannot_raise_what_the_user_turned_down():
    world = ModelWorld()
    world.broker.correct(world.dm("Mira", "the kiln is warm today").id, Verdict.NOT_FOR_ME, world.now)
    world.review(digest_of(told("g1", "Mira says the kiln is warm today")))
    assert world.shown["groups"][0]["items"][0]["direct"]
    assert world.open == []


@pytest.mark.parametrize(("verdict", "way_out"), [("not-for-me", "Mark it Done"), ("can-wait", "Snooze it")])
def test_a_correction_that_critical_urgency_outranks_says_so(world, verdict, way_out):
    ask = world.dm("Mira", "can you approve my form?")
    assert corrected_view(world.broker, correct(world, ask.id, verdict)).note == ""
    page = world.notify("backup", "Backup failed", urgency=2)
    made = world.broker.correct(ask.id, Verdict(verdict), world.now, also=[page.id])
    note = corrected_view(world.broker, made).note
    assert "marked it critical" in note
    assert way_out in note
    assert world.open[0].asks == (page.id,)


def test_a_correction_that_a_rule_outranks_names_the_rule():
    world = World(
        rules=[Rule(id="top", name="Mira first", action=RuleAction.RAISE, match=Match(people=("Mira",)))]
    )
    made = correct(world, world.dm("Mira", "can you approve my form?").id, "not-for-me")
    assert "your rule “Mira first” raises it" in corrected_view(world.broker, made).note


def test_forgetting_a_person_erases_their_corrections_past_undo(world):
    form = world.dm("Mira Okafor", "can you approve my form?")
    correct(world, form.id, "urgent")
    correct(world, form.id, "not-for-me")
    world.broker.forget_person("Mira", world.now)
    world.broker.undo(world.now)
    assert world.broker.corrections() == []


def test_forgetting_a_person_reaches_corrections_that_outlasted_them_and_no_others(world):
    correct(world, world.dm("Mira Okafor", "can you approve my form?").id, "not-for-me")
    correct(world, world.dm("Leo", "can you sign the lease?").id, "not-for-me")
    world.restart(after=limits.PERSON_AGE + limits.DAY)
    world.broker.forget_person("mira okafor", world.now)
    assert [each.author for each in world.broker.corrections()] == ["Leo"]
