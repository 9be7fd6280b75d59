"""Quiet that starts by itself, on a virtual clock. It starts on a Tuesday at 09:30."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from omadigest.adapters.config.files import ConfigFiles
from omadigest.api.errors import BadInputError
from omadigest.core import limits
from omadigest.core.clock import iso
from omadigest.core.effects import ModeChanged
from omadigest.core.limits import DAY, HOUR, MINUTE
from omadigest.core.records.busy import Booking, Capture
from omadigest.core.records.vocabulary import Mode, Trigger
from omadigest.core.settings.general import Settings
from omadigest.core.views.digests import summary_view
from omadigest.core.views.status import status_view
from tests.support.world import START, World

WEEKDAYS = ["mon", "tue", "wed", "thu", "fri"]
MORNINGS = [{"days": WEEKDAYS, "hours": "10:00-12:00"}]


class Day(World):
    def __init__(self, *, start=START, zone=None, schedule=(), **auto):
        super().__init__(
            start=start, schedule=schedule, quiet={"auto": auto}, **{"zone": zone} if zone else {}
        )
        self.broker.allow_automatic(True)
        self.settle()

    def restart(self, after=0):
        super().restart(after)
        self.broker.allow_automatic(True)
        self.settle()

    def book(self, *minutes):
        bookings = [Booking(start=START + start * MINUTE, end=START + end * MINUTE) for start, end in minutes]
        self.broker.meetings_changed(bookings, whole=True)
        self.settle()

    def capture(self, **fields):
        self.broker.capture_changed(Capture(**fields), self.now)
        self.settle()

    def at(self, minutes):
        self.run_until(START + minutes * MINUTE)
        return self.mode

    @property
    def mode(self):
        return self.broker.progress.mode

    @property
    def switches(self):
        return [effect.mode for effect in self.sent(ModeChanged)]

    @property
    def status(self):
        view = status_view(self.broker, self.now)
        return view.mode_reason, view.mode_until


def test_nothing_starts_until_it_is_chosen():
    day = Day()
    day.book((10, 40))
    day.capture(sharing=True, call=True)
    day.wait(HOUR)
    assert day.switches == []


def test_a_meeting_is_quiet_from_start_to_end_and_gives_one_digest():
    day = Day(meetings=True)
    day.book((10, 40))
    assert (day.at(9.9), day.at(10)) == (Mode.OBSERVE, Mode.FOCUS)
    assert day.status == ("a meeting", iso(START + 40 * MINUTE))
    day.dm("Mira", "Can you review the budget?")
    assert (day.at(39.9), day.at(40)) == (Mode.FOCUS, Mode.OBSERVE)
    assert [digest.trigger for digest in day.digests] == [Trigger.RETURN]
    assert (len(day.announcements), day.status) == (1, ("", None))


def test_the_popup_counts_what_its_digest_counts():
    day = Day(meetings=True)
    day.dm("Omar", "Can you send me the contract?")
    day.plus()
    day.book((10, 40))
    day.at(11)
    day.dm("Mira", "Can you review the budget?")
    day.at(41)
    (popup,) = day.announcements
    assert summary_view(day.broker, day.broker.digest(popup.digest)).needs_you == 1
    assert popup.title.endswith(": 1 thing needs you, and 1 from before")
    assert "contract" not in popup.body


def test_causes_that_overlap_or_touch_give_one_spell():
    day = Day(meetings=True, calls=True, sharing=True)
    day.book((10, 40), (40, 70))
    day.at(11)
    assert day.status == ("a meeting", iso(START + 70 * MINUTE))
    day.dm("Mira", "Can you review the budget?")
    day.capture(call=True, sharing=True)
    day.at(12)
    assert day.status == ("a meeting, screen sharing and a call", None)
    day.at(75)
    day.capture()
    day.at(80)
    assert (day.switches, len(day.announcements)) == ([Mode.FOCUS, Mode.OBSERVE], 1)


def test_a_meeting_within_set_hours_gives_no_digest_of_its_own():
    day = Day(meetings=True, hours=MORNINGS)
    day.book((60, 90))
    day.at(61)
    day.dm("Mira", "Can you review the budget?")
    day.at(149)
    assert (day.digests, day.status) == ([], ("your set hours", iso(START + 150 * MINUTE)))
    day.at(151)
    assert (day.switches, len(day.digests)) == ([Mode.BATCH, Mode.FOCUS, Mode.BATCH, Mode.OBSERVE], 1)


def test_a_scheduled_digest_that_a_meeting_put_off_comes_when_batch_resumes():
    day = Day(meetings=True, hours=MORNINGS, schedule=["10:45"])
    day.book((60, 90))
    day.at(61)
    day.dm("Mira", "Can you review the budget?")
    day.at(100)
    assert [(digest.trigger, digest.at) for digest in day.digests] == [
        (Trigger.SCHEDULE, START + 90 * MINUTE)
    ]


def test_a_short_recording_starts_nothing_and_a_short_gap_ends_nothing():
    day = Day(calls=True)
    for on, seconds in ((True, limits.CALL_DELAY - 1), (False, 60), (True, 60), (False, 3), (True, 60)):
        day.capture(call=on)
        day.wait(seconds)
    assert day.switches == [Mode.FOCUS]


def test_a_cancelled_meeting_ends_its_quiet_and_a_whole_day_out_starts_none():
    day = Day(meetings=True)
    day.book((0, 30))
    day.book((0, 8 * 60))
    assert day.switches == [Mode.FOCUS, Mode.OBSERVE]


def test_ending_it_by_hand_keeps_it_off_until_the_next_meeting_even_after_a_restart():
    day = Day(meetings=True)
    day.book((0, 30), (30, 60))
    day.set_mode(Mode.OBSERVE)
    day.restart(after=MINUTE)
    day.book((0, 30), (30, 60))
    assert (day.at(29), day.at(30)) == (Mode.OBSERVE, Mode.FOCUS)


def test_ending_it_by_hand_keeps_it_off_for_that_call_only():
    day = Day(calls=True)
    day.capture(call=True)
    day.at(1)
    day.set_mode(Mode.OBSERVE)
    day.restart()
    day.capture(call=True)
    assert day.at(30) is Mode.OBSERVE
    day.capture()
    day.at(31)
    day.capture(call=True)
    assert day.at(32) is Mode.FOCUS


def test_turning_down_the_hours_leaves_a_later_meeting_and_tomorrow_quiet():
    day = Day(meetings=True, hours=MORNINGS)
    day.book((60, 90))
    day.at(31)
    day.set_mode(Mode.OBSERVE)
    assert [day.at(each) for each in (59, 61, 91, 24 * 60 + 31)] == ["observe", "focus", "observe", "batch"]


@pytest.mark.parametrize("chosen_at", [5, 15])
@pytest.mark.parametrize("mode", [Mode.FOCUS, Mode.BATCH])
def test_a_mode_chosen_by_hand_outlasts_any_cause(mode, chosen_at):
    day = Day(meetings=True)
    day.book((10, 40))
    day.at(chosen_at)
    day.set_mode(mode)
    assert (day.at(20), day.at(50), day.status) == (mode, mode, ("", None))


def test_a_timed_focus_hands_over_to_a_cause_and_ends_with_it():
    day = Day(hours=MORNINGS)
    day.at(31)
    day.set_mode(Mode.FOCUS, minutes=25)
    assert [day.at(each) for each in (55, 57, 151)] == ["focus", "batch", "observe"]


def test_a_restart_in_a_spell_neither_ends_it_nor_gives_a_digest():
    day = Day(meetings=True, calls=True)
    day.book((0, 30))
    day.capture(call=True)
    day.dm("Mira", "Can you review the budget?")
    day.at(5)
    day.restart(after=5)
    day.capture(call=True)
    day.at(40)
    assert (day.switches, day.digests) == ([Mode.FOCUS], [])


def test_what_ended_while_nothing_ran_ends_at_the_start():
    day = Day(meetings=True, calls=True)
    day.book((0, 30))
    day.capture(call=True)
    day.dm("Mira", "Can you review the budget?")
    day.at(5)
    day.restart(after=DAY)
    day.capture()
    assert (day.mode, len(day.announcements)) == (Mode.OBSERVE, 1)


def test_switching_the_setting_off_ends_the_spell():
    day = Day(meetings=True)
    day.book((0, 30))
    day.configure(settings=Settings())
    assert day.switches == [Mode.FOCUS, Mode.OBSERVE]


def test_hours_across_midnight_belong_to_the_day_on_which_they_began():
    day = Day(hours=[{"mode": "focus", "days": ["tue"], "hours": "22:00-07:00"}])
    day.at(13 * 60)
    assert (day.mode, day.status[1]) == (Mode.FOCUS, "2026-03-11T07:00:00Z")
    day.wait(6 * DAY)
    assert day.switches == [Mode.FOCUS, Mode.OBSERVE]


def test_hours_end_on_time_when_daylight_saving_skips_their_end():
    zone = ZoneInfo("Europe/Berlin")
    day = Day(
        start=datetime(2026, 3, 28, 23, tzinfo=zone).timestamp(), zone=zone, hours=[{"hours": "22:00-02:30"}]
    )
    assert day.status[1] == iso(datetime(2026, 3, 29, 3, tzinfo=zone).timestamp())


def test_it_wakes_only_when_something_changes():
    day = Day(meetings=True, calls=True, sharing=True, hours=[{"days": ["wed"], "hours": "9-12"}])
    assert day.broker.next_wake(day.now) == START + DAY - 30 * MINUTE


@pytest.mark.parametrize(
    ("hours", "fault"),
    [({"hours": "9-9"}, "a different end"), ({"hours": "soon"}, "a start"), ({}, "days or hours")],
)
def test_bad_hours_are_refused(hours, fault, tmp_path):
    with pytest.raises(BadInputError, match=fault):
        ConfigFiles(tmp_path, None).set_setting("quiet.auto.hours", [hours])


@pytest.mark.parametrize(("is_private", "title"), [(True, "Something needs you"), (False, "Backup failed")])
def test_an_alert_has_no_text_on_a_shared_screen_even_with_no_automatic_quiet(is_private, title):
    day = Day()
    day.configure(settings=day.broker.config.settings.model_copy(update={"private_sharing": is_private}))
    day.set_mode(Mode.FOCUS)
    day.capture(sharing=True)
    day.notify("notify-send", "Backup failed", urgency=2)
    assert [title in alert.title for alert in day.alerts] == [True]


def test_the_next_meeting_is_the_calendars_or_a_reminders():
    day = Day()
    assert day.broker.next_meeting(day.now) is None
    day.book((-5, 20), (90, 120))
    assert day.broker.next_meeting(day.now) == START + 90 * MINUTE
    day.remind("Standup", 30)
    assert day.broker.next_meeting(day.now) == START + 30 * MINUTE
