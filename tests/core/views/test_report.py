from dataclasses import replace
from zoneinfo import ZoneInfo

import pytest

from omadigest.api.encoding import to_data
from omadigest.api.errors import LimitError
from omadigest.core import limits
from omadigest.core.limits import DAY, HOUR, MINUTE
from omadigest.core.records.people import Verdict
from omadigest.core.records.vocabulary import Mode
from omadigest.core.rules.previews import read_draft, rule_from
from omadigest.core.views.report import report_view
from omadigest.core.views.rules import known_names
from tests.support.world import World

ASK = "can you send me the signed contract?"
TALK = (
    "nice weather",
    "lol",
    "great photo",
    "so true",
    "love that",
    "haha",
    "same here",
    "wow",
    "cute dog",
    "good one",
)


def report(world, days=7):
    return report_view(world.broker, days, world.now)


def totals(view):
    return view.received, view.needed_you, view.interruptions


def volumes(sources):
    return {each.name: (each.received, each.needed_you) for each in sources}


def chatter(world, channel="random"):
    for words in TALK:
        world.say(channel, "Piet", words)


def stored(world):
    world.commit()
    return str([(row.author, row.place) for row in world.stored["tallies"].values()]) + str(
        [wait.author for wait in world.stored["waits"].values()]
    )


def test_a_day_is_counted_by_hour_app_person_and_channel():
    world = World(Mode.BATCH)
    world.dm("Ilse", ASK)
    world.wait(HOUR)
    chatter(world)
    world.remind("Design review", 5)
    view = report(world)
    assert totals(view) == (12, 2, 1)
    assert totals(view.days[-1]) == totals(view)
    assert {hour.id: totals(hour) for hour in view.hours if hour.received} == {
        "9": (1, 1, 0),
        "10": (11, 1, 1),
    }
    assert volumes(view.apps)["Slack"] == (11, 1)
    assert volumes(view.people) == {"Piet": (10, 0), "Ilse": (1, 1)}
    assert volumes(view.places) == {"#random": (10, 0)}


def test_popups_are_counted_only_when_they_show():
    world = World()
    chatter(world)
    world.notify("Signal", "Mum", "hello")
    world.set_mode(Mode.BATCH)
    chatter(world, "social")
    assert (report(world).received, report(world).popups) == (21, 11)


def test_a_repeat_is_received_again_but_needs_you_once():
    world = World()
    for _ in range(3):
        world.dm("Ilse", ASK)
        world.wait(2 * MINUTE)
    assert totals(report(world))[:2] == (3, 1)


def test_hours_and_days_are_the_users_own():
    world = World(zone=ZoneInfo("Asia/Kathmandu"))
    world.wait(8 * HOUR + 40 * MINUTE)
    world.dm("Ilse", ASK)
    world.wait(10 * MINUTE)
    world.dm("Odile", ASK)
    view = report(world, 2)
    assert [hour.id for hour in view.hours if hour.received] == ["0", "23"]
    assert [day.received for day in view.days] == [1, 1]
    assert report(world, 1).received == 1


def test_counts_outlast_eviction_ageing_and_a_restart(monkeypatch):
    monkeypatch.setattr(limits, "ITEMS", 3)
    world = World()
    world.dm("Ilse", ASK)
    chatter(world)
    before = report(world)
    assert totals(before) == (11, 1, 0)
    world.wait(10 * DAY)
    world.restart()
    assert not world.state.items
    assert report(world).received == 0
    after = report(world, 30)
    assert (totals(after), volumes(after.people)) == (totals(before), volumes(before.people))


def test_names_go_after_thirty_days():
    world = World()
    world.broker.done([world.dm("Ilse", ASK).id], world.now)
    world.wait(31 * DAY)
    assert not world.state.tallies
    assert not world.state.waits


def test_a_flood_of_names_and_apps_is_bounded_and_still_adds_up(monkeypatch):
    for name, bound in (("TALLIES", 12), ("NAMED_TALLIES", 8), ("NAMED_TALLIES_PER_APP", 4)):
        monkeypatch.setattr(limits, name, bound)
    world = World()
    for number in range(30):
        world.say(f"room{number}", "Piet", f"photo {number}")
    world.notify("Thunderbird", "Odile Marsh", "Lunch")
    for number in range(30):
        world.notify(f"tool{number}", "Started")
    view = report(world)
    assert len(world.state.tallies) == 13
    assert view.received == sum(app.received for app in view.apps) == 61
    assert volumes(view.apps)["Slack"] == (30, 0)
    world.configure()
    assert report(world).received == 61
    world.broker.forget_history(world.now)
    assert not world.state.tallies


def test_a_counted_app_gives_numbers_and_no_names():
    world = World()
    world.notify("Signal", "Mum", "can you call me back?")
    view = report(world)
    assert [(app.name, app.received, app.counted) for app in view.apps] == [("Signal", 1, True)]
    assert "Mum" not in world.everything_stored()
    world.configure()
    assert not world.state.wipe


@pytest.mark.parametrize("days_later", [0, 10])
@pytest.mark.parametrize(
    ("erase", "received"),
    [
        (lambda world: world.broker.forget_app("slack", world.now), 0),
        (lambda world: world.broker.forget_history(world.now), 0),
        (lambda world: world.broker.forget_all(world.now), 0),
        (lambda world: world.set_privacy("slack", "ignore"), 0),
        (lambda world: world.set_privacy("slack", "count"), 11),
    ],
)
def test_erasure_reaches_the_report(erase, received, days_later):
    world = World()
    world.broker.done([world.dm("Ilse", ASK).id], world.now)
    chatter(world)
    world.wait(days_later * DAY)
    erase(world)
    view = report(world, 30)
    assert (*totals(view), view.popups, view.waiting.answered) == (received, 0, 0, received, 0)
    assert len(world.state.tallies) == bool(received)
    assert not any(name in stored(world) for name in ("Ilse", "Piet", "random"))


def test_a_forgotten_person_leaves_only_numbers_with_the_app():
    world = World()
    item = world.dm("Ilse", ASK)
    world.broker.done([item.id], world.now)
    world.dm("Odile", ASK)
    world.broker.forget_person("ilse", world.now)
    assert "Ilse" not in stored(world)
    view = report(world)
    assert (volumes(view.people), volumes(view.apps)) == ({"Odile": (1, 1)}, {"Slack": (2, 2)})


def test_a_correction_changes_the_counts_and_undo_changes_them_back():
    world = World()
    ask, talk = world.dm("Ilse", ASK), world.say("random", "Piet", "nice weather")
    world.broker.correct(ask.id, Verdict.NOT_FOR_ME, world.now)
    world.broker.correct(talk.id, Verdict.NEEDS_ME, world.now)
    view = report(world)
    assert volumes(view.people) == {"Ilse": (1, 0), "Piet": (1, 1)}
    assert (view.corrections.made, view.corrections.kept_out, view.corrections.brought_in) == (2, 1, 1)
    world.restart()
    world.broker.delete_correction(None, world.now)
    view = report(world)
    assert volumes(view.people) == {"Ilse": (1, 1), "Piet": (1, 0)}
    assert not any(to_data(view.corrections).values())


def test_a_wait_ends_with_done_and_goes_on_after_undo():
    world = World()
    first, second = world.dm("Ilse", ASK), world.dm("Odile", "could you approve my leave request?")
    world.report("Backup failed")
    world.wait(10 * MINUTE)
    world.broker.done([first.id], world.now)
    world.wait(110 * MINUTE)
    world.broker.done([entry.id for entry in world.open], world.now)
    waiting = report(world).waiting
    assert (waiting.answered, waiting.median_minutes, waiting.longest_minutes, waiting.open) == (
        2,
        65,
        120,
        0,
    )
    assert [span.count for span in waiting.spans] == [1, 0, 1, 0, 0]
    assert [person.name for person in waiting.people] == [second.author, first.author]
    world.broker.undo(world.now)
    waiting = report(world).waiting
    assert (waiting.answered, waiting.open, waiting.oldest_open_minutes) == (1, 1, 120)


def test_a_wait_is_measured_even_when_its_ask_has_aged_out():
    world = World()
    world.dm("Ilse", ASK)
    world.wait(9 * DAY)
    world.broker.done([world.open[0].id], world.now)
    assert report(world).waiting.longest_minutes == 9 * 24 * 60


def test_a_noisy_channel_is_offered_a_mute_that_lets_mentions_through():
    world = World()
    chatter(world)
    (noisy,) = report(world).noisy
    assert (noisy.name, noisy.received) == ("#random", 10)
    broker = world.broker
    rule = rule_from(read_draft(to_data(noisy.draft)), broker.config, known_names(broker).apps, world.now)
    world.configure(rules=(rule,))
    assert report(world).noisy == []
    world.say("random", "Piet", f"@sam {ASK}")
    assert len(world.open) == 1


def test_no_mute_is_offered_for_what_needed_you_before_the_period():
    world = World()
    world.say("random", "Piet", f"@sam {ASK}")
    world.wait(10 * DAY)
    chatter(world)
    assert report(world).noisy == []


def test_no_mute_is_offered_for_a_person_or_a_counted_app():
    world = World()
    for words in TALK:
        world.dm("Piet", words)
        world.notify("Signal", "Mum", words)
        world.notify("Syncthing", "Folder is up to date", words)
    assert [each.name for each in report(world).noisy] == ["Syncthing"]


def test_what_an_earlier_version_retained_is_counted_once():
    world = World()
    world.dm("Ilse", ASK)
    world.stored["tallies"].clear()
    world.stored["items"] = {key: replace(item, tallied=None) for key, item in world.stored["items"].items()}
    world.stored["marks"] = {
        key: replace(row, assessed_with="") for key, row in world.stored["marks"].items()
    }
    world.restart()
    world.restart()
    assert totals(report(world)) == (1, 1, 0)


def test_what_came_under_a_fast_clock_is_not_lost():
    world = World()
    world.jump(5 * HOUR)
    world.dm("Ilse", ASK)
    world.jump(-5 * HOUR)
    assert report(world).received == 1


@pytest.mark.parametrize("days", [0, -1, 31])
def test_a_period_beyond_what_is_kept_is_refused(days):
    with pytest.raises(LimitError, match="1 to 30 days"):
        report(World(), days)
