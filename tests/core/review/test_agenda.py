from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from omadigest.core import limits
from omadigest.core.limits import DAY, HOUR, MINUTE
from omadigest.core.records.rule import Match, Rule, RuleAction
from omadigest.core.records.vocabulary import Mode, Source
from omadigest.core.review.schedule import next_time
from tests.support.world import START, World

BERLIN = ZoneInfo("Europe/Berlin")


def triggers(world):
    return [digest.trigger for digest in world.digests]


def fail(world, number=0):
    return world.notify("notify-send", f"job-{number}.service failed")


def test_notifications_settle_for_45_seconds_after_the_last():
    world = World()
    fail(world, 1)
    world.wait(30)
    fail(world, 2)
    world.wait(limits.SETTLE - 1)
    assert not world.digests
    world.wait(1)
    assert (triggers(world), world.pending, world.announcements) == (["batch"], [], [])


def test_each_conversation_has_its_own_quiet_window():
    world = World()
    world.dm("Mira", "can you approve my form?")
    world.wait(2 * MINUTE)
    later = world.dm("Bo", "could you send the deck?")
    world.wait(3 * MINUTE - 1)
    assert not world.digests
    world.wait(1)
    assert world.pending == [later.id]


def test_a_stream_that_never_stops_is_reviewed_within_15_minutes():
    world = World()
    for number in range(40):
        fail(world, number)
        world.wait(30)
    assert world.digests[0].at == START + limits.LONGEST_WAIT


def test_low_signal_waits_for_the_schedule_which_announces_itself_once():
    world = World()
    world.say("random", "Bo", "nice weather")
    world.wait(DAY)
    assert (triggers(world), world.digests[0].at) == (["schedule"], START + 3.5 * HOUR)
    assert len(world.announcements) == 1


def test_with_no_evidence_no_judge_is_asked():
    world = World(judge=pytest.fail)
    assert world.plus()["sections"] == []
    world.notify("Signal", "Teo", "hello")
    world.wait(2 * DAY)
    assert triggers(world) == ["schedule"]


def test_automatic_reviews_are_a_minute_apart():
    world = World()
    fail(world, 1)
    world.wait(limits.SETTLE)
    fail(world, 2)
    world.wait(2 * MINUTE)
    assert world.digests[1].at - world.digests[0].at == limits.REVIEW_GAP


def test_past_the_daily_budget_the_schedule_still_runs_and_nothing_is_hidden():
    world = World()
    for number in range(limits.REVIEWS_PER_DAY + 1):
        fail(world, number)
        world.wait(2 * MINUTE)
    assert (len(world.digests), len(world.pending)) == (limits.REVIEWS_PER_DAY, 1)
    assert len(world.open) == limits.REVIEWS_PER_DAY + 1
    world.wait(8 * HOUR)
    assert triggers(world)[-1] == "schedule"
    fail(world, 99)
    world.wait(7 * HOUR)
    assert world.digests[-1].at % DAY == 0


@pytest.mark.parametrize(("source", "trigger"), [(Source.GITHUB, "source"), (Source.SYSTEM, "telemetry")])
def test_a_source_is_reviewed_after_its_poll(source, trigger):
    world = World()
    world.report("backup.service failed", source=source, app=source.value, category="failure")
    world.wait(MINUTE)
    assert triggers(world) == [trigger]


def test_start_up_reviews_what_was_waiting():
    world = World()
    fail(world)
    world.restart(after=HOUR)
    assert triggers(world) == ["start"]


def test_missed_scheduled_times_yield_one_digest():
    world = World(Mode.BATCH)
    fail(world)
    world.jump(3 * DAY)
    fail(world, 1)
    world.wait(HOUR)
    assert [digest.trigger for digest in world.digests if not digest.older] == ["schedule"]


def test_a_step_back_of_the_clock_does_not_repeat_a_time_nor_a_leap_back_stop_them():
    world = World(Mode.BATCH)
    fail(world)
    world.wait(4 * HOUR)
    world.jump(-HOUR)
    fail(world, 1)
    world.wait(2 * HOUR)
    assert len(world.digests) == 1
    world.jump(-30 * DAY)
    world.wait(3 * HOUR)
    assert len(world.digests) == 2


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ("2026-03-28T12:00", ["2026-03-29T03:30+02:00", "2026-03-30T02:30+02:00"]),
        ("2026-10-24T12:00", ["2026-10-25T02:30+02:00", "2026-10-26T02:30+01:00"]),
    ],
)
def test_daylight_saving_neither_skips_nor_doubles_a_time(after, expected):
    first = next_time(("02:30",), datetime.fromisoformat(after).replace(tzinfo=BERLIN).timestamp(), BERLIN)
    times = [first, next_time(("02:30",), first, BERLIN)]
    assert times == [datetime.fromisoformat(time).timestamp() for time in expected]


def test_focus_stops_reviews_but_not_the_one_on_return_even_across_a_restart():
    world = World()
    world.set_mode(Mode.FOCUS, minutes=300)
    fail(world)
    world.wait(4 * HOUR)
    world.restart()
    assert not world.digests
    world.wait(2 * HOUR)
    assert (triggers(world), world.digests[0].at) == (["return"], START + 5 * HOUR)
    assert (world.broker.progress.mode, len(world.announcements)) == (Mode.OBSERVE, 1)


def test_setting_the_clock_back_does_not_stretch_a_focus():
    world = World()
    world.set_mode(Mode.FOCUS, minutes=30)
    world.jump(-DAY)
    world.wait(30 * MINUTE)
    assert world.broker.progress.mode is Mode.OBSERVE


def test_the_users_own_do_not_disturb_is_silence_until_it_ends():
    world = World()
    world.desktop(user_dnd=True)
    world.notify("batsignal", "Battery critically low", urgency=2)
    world.wait(DAY)
    assert world.effects == []
    world.desktop(user_dnd=False)
    assert (triggers(world), len(world.announcements), world.alerts) == (["return"], 1, [])


@pytest.mark.parametrize(
    ("away", "expected"), [(limits.LONG_ABSENCE - 1, []), (limits.LONG_ABSENCE, ["return"])]
)
def test_unlocking_after_a_long_absence_brings_a_digest(away, expected):
    world = World()
    world.desktop(locked=True)
    world.say("random", "Bo", "nice weather")
    world.wait(away)
    world.desktop(locked=False)
    assert triggers(world) == expected


def test_a_hold_rule_waits_for_the_schedule_without_hiding_what_needs_you():
    world = World(rules=[Rule(id="r", name="Hold", action=RuleAction.HOLD, match=Match(apps=("slack",)))])
    world.dm("Mira", "can you approve my form?")
    world.wait(3 * HOUR)
    assert (len(world.open), world.digests) == (1, [])
    world.wait(HOUR)
    assert [digest.trigger for digest in world.digests if not digest.older] == ["schedule"]


def test_hints_move_timing_but_never_outrank_urgency():
    world = World()
    fail(world)
    world.broker.feedback(world.open[0].id, False, world.now)
    world.wait(HOUR)
    fail(world)
    world.wait(HOUR)
    assert not world.digests
    world.notify("notify-send", "job-0.service failed", "for good", urgency=2)
    world.wait(MINUTE)
    assert triggers(world) == ["batch"]


def test_a_timed_focus_gives_way_to_the_mode_before_it_and_counts_all_that_is_open():
    world = World(Mode.BATCH)
    world.set_mode(Mode.FOCUS, minutes=30)
    world.notify("batsignal", "Battery critically low", urgency=2)
    world.say("random", "Bo", "nice weather")
    world.wait(HOUR)
    assert world.broker.progress.mode is Mode.BATCH
    assert [each.title.partition(": ")[2] for each in world.announcements] == [
        "1 thing from before needs you"
    ]
